"""Each kind of step in words, as a formula, and with its real operands."""

import numpy as np
from htpy import Element, Node, div, p, table, tbody, td, th, tr
from markupsafe import Markup

from tpath_browser.compute import arithmetic
from tpath_browser.compute.address import OF_THE_MODEL, Address
from tpath_browser.compute.arithmetic import Vector
from tpath_browser.compute.positions import LONGEST_WAVE
from tpath_browser.views.figures import strip
from tpath_browser.views.inside import products
from tpath_browser.views.inside.controls import link_to, part_name
from tpath_browser.views.inside.curve import gelu_curve
from tpath_browser.views.inside.names import (
    bracketed,
    figure,
    followable,
    formula,
    symbols,
    title,
    worked,
)
from tpath_browser.views.inside.terms import entry, terms_table
from tpath_browser.views.numbers import decimal, isolated
from tpath_browser.views.scene import Scene

FINE_DIGITS = 5  # a variance can be near 0.01, and a gain multiplies hundreds


def show_step(scene: Scene, step: arithmetic.Step, address: Address, result: Markup) -> Node:
    match step:
        case arithmetic.Products() if address.name == "dot":
            return products.dot_product(scene, step, address)
        case arithmetic.Products() if address.name == "z":
            return products.mixed_values(scene, step)
        case arithmetic.Products():
            return products.matrix_product(scene, step, address)
        case arithmetic.Lookup():
            return _lookup(scene, step, address, result)
        case arithmetic.Sum():
            return _stream(scene, step, result)
        case arithmetic.Normalised():
            return _layer_norm(scene, step, result)
        case arithmetic.Scaled():
            return _scaled(scene, step, result)
        case arithmetic.Masked():
            return _masked(scene, step, address)
        case arithmetic.Share():
            return _softmax(scene, step, address, result)
        case arithmetic.Ranked():
            return _ranked(scene, step)
        case arithmetic.Gelu():
            return _gelu(scene, step, result)
        case arithmetic.SwitchedOff():
            return _switched_off(scene, step)


def _operands(*lines: tuple[str, Node, Node]) -> Element:
    """Each line is a symbol, what it stands for, and its value."""
    return table(".table.operands")[
        tbody[
            [
                tr[th(scope="row")[symbols(symbol)], td[meaning], td[value]]
                for symbol, meaning, value in lines
            ]
        ]
    ]


def _lookup(scene: Scene, step: arithmetic.Lookup, address: Address, result: Markup) -> Node:
    of_token, column = address.name == "token_embedding", step.column + 1
    if scene.on_course and not of_token:
        wave, width = "cos" if step.column % 2 else "sin", scene.run.config.width
        exponent = f"^[{step.column // 2 * 2}/{width}]"
        return [
            p[
                scene.say(
                    "The course example uses fixed waves, counting positions and dimensions from "
                    "0. GPT-2 learns its position vectors instead."
                )
            ],
            formula(f"{wave}(pos ÷ {LONGEST_WAVE}^[2i/d])"),
            p(".step-worked", dir="ltr")[
                symbols(f"{wave}({step.row} ÷ {LONGEST_WAVE}{exponent}) = "), result
            ],
        ]
    if of_token:
        words = scene.say(
            "This token’s id is {id}, so the number is read from that row of the embedding table, "
            "in column {column}.",
            id=isolated(f"{step.row}" + "*" * scene.run.id_provenance.starred),
            column=column,
        )
    else:
        words = scene.say(
            "This token is at position {position}, so the number is read from that row of the "
            "position table, in column {column}.",
            position=step.row + 1,
            column=column,
        )
    end = scene.say(
        "The trail ends here: nothing computes this number. A model learns it in training."
    )
    return [p[words], p[end]]


def _stream(scene: Scene, step: arithmetic.Sum, result: Markup) -> Node:
    first, second = step.operands
    values, addresses = zip(*step.history, strict=True)

    def describe(index: int) -> list[Node]:
        address = addresses[index]
        return [title(scene, address), "–" if address.name in OF_THE_MODEL else address.block + 1]

    added = bracketed(second.value, followable(second))
    columns = [scene.say("Added by"), scene.say("Block"), scene.say("Term")]
    return [
        p[scene.say("The residual stream changes only by addition.")],
        worked("a + b = {} + {}", followable(first), added, result=result),
        _operands(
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


def _layer_norm(scene: Scene, step: arithmetic.Normalised, result: Markup) -> Node:
    mean, variance, gain, bias = (
        decimal(value, FINE_DIGITS) for value in (step.mean, step.variance, step.gain, step.bias)
    )
    epsilon, source = isolated(np.format_float_positional(step.epsilon)), step.x.address
    return [
        p[
            scene.say(
                "LayerNorm gives the token’s vector a mean of 0 and a variance of 1, then applies "
                "a learned gain and bias to each number."
            )
        ],
        formula("(x − μ) ÷ √(σ² + ε) × γ + β"),
        worked(
            "({} − {}) ÷ √({} + {}) × {} + {}",
            *(followable(step.x), bracketed(step.mean, mean), variance, epsilon),
            *(bracketed(step.gain, gain), bracketed(step.bias, bias)),
            result=result,
        ),
        _operands(
            ("x", title(scene, source), followable(step.x)),
            ("μ", scene.say("Mean of the vector"), mean),
            ("σ²", scene.say("Variance of the vector"), variance),
            ("ε", scene.say("Guard against dividing by 0"), epsilon),
            ("γ", scene.say("Gain"), gain),
            ("β", scene.say("Bias"), bias),
        ),
        strip(scene, step.vector.values, scene.say("The whole vector"), source._replace(index=0)),
    ]


def _scaled(scene: Scene, step: arithmetic.Scaled, result: Markup) -> Node:
    return [
        p[
            scene.say(
                "A dot product grows with its number of terms, d. Dividing by the square root of "
                "d keeps the softmax from putting all the weight on one token."
            )
        ],
        formula("q · k ÷ √d"),
        worked("{} ÷ √{}", followable(step.product), step.head_width, result=result),
    ]


def _masked(scene: Scene, step: arithmetic.Masked, address: Address) -> Node:
    words = scene.say(
        "{key} comes after {query}, and no token may look ahead. The causal mask puts −∞ in place "
        "of the score, and the softmax turns that into a weight of exactly 0.",
        key=scene.labels[address.index],
        query=scene.labels[address.token],
    ).replace("−∞", isolated("−∞"))
    symbol = "q · k" if step.hidden.address.name == "dot" else "s"
    return [
        p[words],
        _operands((symbol, title(scene, step.hidden.address), followable(step.hidden))),
    ]


def _softmax(scene: Scene, step: arithmetic.Share, address: Address, result: Markup) -> Node:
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
        _operands(*operands),
        terms_table(scene, columns, Vector(powers), describe, chosen=step.chosen),
    ]


def _ranked(scene: Scene, step: arithmetic.Ranked) -> Node:
    if step.rank < step.kept:
        words = scene.say(
            "This is the best candidate, and the temperature and filter keep no other. It is "
            "always drawn."
        )
    else:
        words = scene.say(
            "This candidate is at rank {rank}, and the temperature and filter keep none beyond "
            "rank {kept}. It is never drawn.",
            rank=f"{step.rank + 1:,}",
            kept=f"{step.kept:,}",
        )
    return [p[words], _operands(("s", title(scene, step.logit.address), followable(step.logit)))]


def _gelu(scene: Scene, step: arithmetic.Gelu, result: Markup) -> Node:
    return [
        p[scene.say("GELU lets large values through and damps negative ones nearly to 0.")],
        formula("½ x (1 + tanh(√(2/π) (x + 0.044715 x³)))"),
        worked("GELU({})", followable(step.x), result=result),
        gelu_curve(scene, step.x.value),
    ]


def _switched_off(scene: Scene, step: arithmetic.SwitchedOff) -> Node:
    return div(".offer")[
        p[
            scene.say(
                "Switched off, so this number is 0: {part}.", part=part_name(scene, step.part)
            )
        ],
        link_to("button", off=scene.run.off - {step.part})[scene.say("Switch it back on")],
    ]
