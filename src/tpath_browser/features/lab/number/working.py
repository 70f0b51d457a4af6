"""Each kind of step in words, as a formula, and with its real operands."""

import numpy as np
from htpy import Node, div, p
from markupsafe import Markup

from tpath_browser.analysis import steps
from tpath_browser.app.link import fragment
from tpath_browser.features.lab.number import products, sums
from tpath_browser.features.lab.number.gelu_curve import gelu_curve
from tpath_browser.features.lab.number.names import (
    bracketed,
    followable,
    formula,
    symbols,
    title,
    worked,
)
from tpath_browser.features.lab.number.terms import operand_table
from tpath_browser.features.lab.tool import part_name
from tpath_browser.model.activations import Address
from tpath_browser.model.equations import LONGEST_WAVE
from tpath_browser.ui.numbers import decimal, isolated
from tpath_browser.ui.provenance import token_id
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.controls import view_link
from tpath_browser.ui.widgets.figures import strip

FINE_DIGITS = 5  # a variance can be near 0.01, and a gain multiplies hundreds


def show_step(scene: Scene, step: steps.Step, address: Address, result: Markup) -> Node:
    match step:
        case steps.Products() if address.activation.step == "dot":
            return products.dot_product(scene, step, address)
        case steps.Products() if address.activation.step == "mix":
            return products.mixed_values(scene, step)
        case steps.Products():
            return products.matrix_product(scene, step, address)
        case steps.Lookup():
            return _lookup(scene, step, address, result)
        case steps.Sum():
            return sums.stream(scene, step, result)
        case steps.Normalised():
            return _layer_norm(scene, step, result)
        case steps.Scaled():
            return _scaled(scene, step, result)
        case steps.Masked():
            return _masked(scene, step, address)
        case steps.Share():
            return sums.softmax_share(scene, step, address, result)
        case steps.Ranked():
            return _ranked(scene, step)
        case steps.Gelu():
            return _gelu(scene, step, result)
        case steps.Overwritten():
            return _switched_off(scene, step)


def _lookup(scene: Scene, step: steps.Lookup, address: Address, result: Markup) -> Node:
    of_token, column = address.name == "token_embedding", step.column + 1
    if scene.run.config.position_encoding == "sinusoid" and not of_token:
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
            id=token_id(scene, step.row),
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


def _layer_norm(scene: Scene, step: steps.Normalised, result: Markup) -> Node:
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
        operand_table(
            ("x", title(scene, source), followable(step.x)),
            ("μ", scene.say("Mean of the vector"), mean),
            ("σ²", scene.say("Variance of the vector"), variance),
            ("ε", scene.say("Guard against dividing by 0"), epsilon),
            ("γ", scene.say("Gain"), gain),
            ("β", scene.say("Bias"), bias),
        ),
        strip(scene, step.vector.values, scene.say("The whole vector"), source._replace(index=0)),
    ]


def _scaled(scene: Scene, step: steps.Scaled, result: Markup) -> Node:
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


def _masked(scene: Scene, step: steps.Masked, address: Address) -> Node:
    words = scene.say(
        "{key} comes after {query}, and no token may look ahead. The causal mask puts −∞ in place "
        "of the score, and the softmax turns that into a weight of exactly 0.",
        key=scene.labels[address.index],
        query=scene.labels[address.token],
    ).replace("−∞", isolated("−∞"))
    symbol = "q · k" if step.hidden.address.name == "dot" else "s"
    return [
        p[words],
        operand_table((symbol, title(scene, step.hidden.address), followable(step.hidden))),
    ]


def _ranked(scene: Scene, step: steps.Ranked) -> Node:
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
    return [
        p[words],
        operand_table(("s", title(scene, step.logit.address), followable(step.logit))),
    ]


def _gelu(scene: Scene, step: steps.Gelu, result: Markup) -> Node:
    return [
        p[scene.say("GELU lets large values through and damps negative ones nearly to 0.")],
        formula("½ x (1 + tanh(√(2/π) (x + 0.044715 x³)))"),
        worked("GELU({})", followable(step.x), result=result),
        gelu_curve(scene, step.x.value),
    ]


def _switched_off(scene: Scene, step: steps.Overwritten) -> Node:
    return div(".offer")[
        p[
            scene.say(
                "Switched off, so this number is 0: {part}.", part=part_name(scene, step.edit.part)
            )
        ],
        view_link(scene, fragment(off=scene.run.off - {step.edit.part}), "button")[
            scene.say("Switch it back on")
        ],
    ]
