"""Steps that add up single terms: the residual stream, and the softmax's total."""

import numpy as np
from htpy import Node, p
from markupsafe import Markup

from tpath_browser.analysis import steps
from tpath_browser.analysis.steps import Vector
from tpath_browser.features.lab.number.names import (
    bracketed,
    figure,
    followable,
    formula,
    symbols,
    title,
    worked,
)
from tpath_browser.features.lab.number.terms import entry, operand_table, terms_table
from tpath_browser.model.activations import Address
from tpath_browser.ui.numbers import isolated
from tpath_browser.ui.scene import Scene


def stream(scene: Scene, step: steps.Sum, result: Markup) -> Node:
    first, second = step.operands
    values, addresses = zip(*step.history, strict=True)

    def describe(index: int) -> list[Node]:
        address = addresses[index]
        return [
            title(scene, address),
            "–" if not address.activation.of_a_block else address.block + 1,
        ]

    added = bracketed(second.value, followable(second))
    columns = [scene.say("Added by"), scene.say("Block"), scene.say("Term")]
    return [
        p[scene.say("The residual stream changes only by addition.")],
        worked("a + b = {} + {}", followable(first), added, result=result),
        operand_table(
            *(
                (symbol, title(scene, each.address), followable(each))
                for symbol, each in zip("ab", step.operands, strict=True)
            )
        ),
        len(values) > len(step.operands)
        and [
            p[scene.say("It is therefore also the sum of everything since the embedding:")],
            terms_table(scene, columns, Vector(np.array(values), addresses.__getitem__), describe),
        ],
    ]


def softmax_share(scene: Scene, step: steps.Share, address: Address, result: Markup) -> Node:
    scores, of_keys, labels = step.scores, address.name == "weight", scene.labels
    top = float(scores.values.max())
    powers = np.exp((scores.values.astype(np.float64) - top) / step.temperature)
    operands: list[tuple[str, Node, Node]] = [
        ("s", scene.say("This token’s score"), entry(scores, step.chosen)),
        ("m", scene.say("The largest score"), figure(top)),
    ]
    if of_keys:
        exponent = "s{} − m"
        words = scene.say(
            "The softmax raises e to each visible token’s score, and divides by the total. Taking "
            "m from every score first changes no share."
        )
    else:
        exponent = "(s{} − m) ÷ T"
        words = scene.say(
            "The softmax runs over the logits of the candidates that the filter keeps, each "
            "divided by the temperature. Taking m from every score first changes no share."
        )
        operands.append(("T", scene.say("Temperature"), isolated(f"{step.temperature:g}")))
    power, each_power = (f"e^[{exponent.format(which)}]" for which in ("", "_j"))

    def describe(index: int) -> list[Node]:
        assert scores.address is not None
        at = scores.address(index).index
        return [labels[at] if of_keys else scene.candidate(at, address.token), entry(scores, index)]

    columns = [scene.say("Token"), symbols("s_j"), symbols(each_power)]
    return [
        p[words],
        formula(f"{power} ÷ Σ {each_power}"),
        worked("{} ÷ {}", figure(powers[step.chosen]), figure(powers.sum()), result=result),
        operand_table(*operands),
        terms_table(scene, columns, Vector(powers), describe, chosen=step.chosen),
    ]
