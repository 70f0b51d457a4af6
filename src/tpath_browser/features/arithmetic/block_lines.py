"""Worked lines for one block. Each follows the first number of its vector."""

import math

import numpy as np
from htpy import Element, Node

from tpath_browser.analysis.explain import overwriting
from tpath_browser.features.arithmetic.layer_lines import Layers, norm_line, result, silent_line
from tpath_browser.features.arithmetic.mathml import (
    DIGITS,
    Term,
    fraction,
    operand,
    power,
    root,
    row,
)
from tpath_browser.features.arithmetic.worked import others, products, softmax_pieces, worked
from tpath_browser.model.activations import Address
from tpath_browser.model.equations import join_heads, spread
from tpath_browser.model.weights import Floats
from tpath_browser.ui.numbers import decimal
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.vectors import address, values_of


def attention_lines(scene: Scene, layers: Layers) -> list[Element]:
    at, head, stream = scene.position, scene.head_index, values_of(scene, "resid_pre")
    weights = scene.block.pattern[head, at, : at + 1]
    key = int(weights.argmax())
    title = scene.say("LayerNorm centres and scales, then applies its gain γ and bias β.")
    return [
        *_statistics(scene, stream),
        norm_line(scene, title, "u x", stream, scene.block.norms["ln1"], address(scene, "ln1")),
        *_projections(scene, layers, key),
        *_weight(scene, key),
        _mixture(scene, weights),
        _matrix(
            layers,
            scene.say("The results of all heads stand end to end, and a matrix joins them."),
            "o_1 = z · W_O + b_O",
            join_heads(scene.block.z[:, at : at + 1])[0],
            address(scene, "attn_out"),
            followed=head * scene.run.config.head_width,
        ),
        _residual(scene, "y_1 = x_1 + o_1", "resid_pre", "attn_out", "resid_mid"),
    ]


def mlp_lines(scene: Scene, layers: Layers) -> list[Element]:
    stream, neurons = values_of(scene, "resid_mid"), values_of(scene, "mlp_pre")
    neuron, title = int(neurons.argmax()), scene.say("A second LayerNorm, with its own γ and β.")
    widening = scene.say("The widening matrix. Neuron {n} comes out highest.", n=neuron + 1)
    narrowing = scene.say("The narrowing matrix takes in all the neurons.")
    return [
        norm_line(scene, title, "w y", stream, scene.block.norms["ln2"], address(scene, "ln2")),
        _matrix(
            layers,
            widening,
            "h = w · W_in + b_in",
            values_of(scene, "ln2"),
            address(scene, "mlp_pre", neuron),
        ),
        _gelu(scene, neuron, float(neurons[neuron])),
        _matrix(
            layers,
            narrowing,
            "m_1 = g · W_out + b_out",
            values_of(scene, "mlp_post"),
            address(scene, "mlp_out"),
            followed=neuron,
        ),
        _residual(scene, "x′_1 = y_1 + m_1", "resid_mid", "mlp_out", "resid_post"),
    ]


def _statistics(scene: Scene, stream: Floats) -> list[Element]:
    width, epsilon, starred = (
        len(stream),
        scene.block.norms["ln1"].epsilon,
        scene.run.values.starred,
    )
    total = row(float(stream[0]), others(scene, float(stream[1:].sum()), width - 1))
    squares = float(np.square(stream - stream.mean()).sum())
    return [
        worked(
            "mean",
            scene.say("The mean of the vector x that enters this block."),
            row("μ =", fraction("∑ x_i", "d")),
            [fraction(total, str(width))],
            decimal(float(stream.mean()), DIGITS, starred=starred),
            scene.block_index > 0 and scene.say("The earlier blocks have added to x since line 1."),
        ),
        worked(
            "spread",
            scene.say("Its spread. The tiny ε keeps it from being 0."),
            row("σ =", root(fraction(row("∑", power("( x_i − μ )", "2")), "d"), "+ ε")),
            [root(fraction(squares, str(width)), f"+ {np.format_float_positional(epsilon)}")],
            decimal(float(spread(stream, epsilon)[0]), DIGITS, starred=starred),
        ),
    ]


def _projections(scene: Scene, layers: Layers, key: int) -> list[Element]:
    at, label = scene.position, scene.labels[key]
    parts = (
        ("q", at, scene.say("The query of {token}.", token=scene.labels[at])),
        ("k", key, scene.say("The key of {token}, which gets the most attention.", token=label)),
        ("v", key, scene.say("The value of {token}.", token=label)),
    )
    return [
        _matrix(
            layers,
            title,
            f"{name}_1 = u · W_{name.upper()} + b_{name.upper()}",
            values_of(scene, "ln1", token),
            address(scene, name, token=token),
        )
        for name, token, title in parts
    ]


def _weight(scene: Scene, key: int) -> list[Element]:
    at, head, width = scene.position, scene.head_index, scene.run.config.head_width
    query, keys = values_of(scene, "q"), scene.block.k[head, : at + 1]
    dots = keys @ query
    scaled = dots / math.sqrt(width)
    return [
        worked(
            "dot",
            scene.say("Their dot product: multiply number by number, and add up."),
            "q · k = ∑ q_i × k_i",
            products(scene, query, keys[key]),
            result(scene, address(scene, "dot", key), dots[key]),
        ),
        worked(
            "scaled",
            scene.say("Scaling keeps long vectors from giving huge scores."),
            row("s =", fraction("q · k", root("d_head"))),
            [fraction(float(dots[key]), root(str(width)))],
            result(scene, address(scene, "scaled", key), scaled[key]),
        ),
        worked(
            "weight",
            scene.say("Softmax over the tokens that the mask leaves. Here s is the best score."),
            row("a =", fraction("1", row("∑", power("e", "s_j − s")))),
            softmax_pieces(scene, scaled),
            result(scene, address(scene, "weight", key), scene.block.pattern[head, at, key]),
        ),
    ]


def _mixture(scene: Scene, weights: Floats) -> Element:
    title, where = scene.say("The weights mix the values."), address(scene, "z")
    if overwriting(scene.run.edits, where):
        return silent_line(scene, title, "z_1", where)
    values = scene.block.v[scene.head_index, : len(weights), 0]
    pieces = products(scene, weights, values, int(weights.argmax()))
    outcome = result(scene, where, values_of(scene, "z")[0])
    return worked("z", title, "z_1 = ∑ a_j × v_j,1", pieces, outcome)


def _matrix(
    layers: Layers, title: Node, formula: str, inputs: Floats, where: Address, followed: int = 0
) -> Element:
    outputs = values_of(layers.scene, where.name, where.token)
    shown = result(layers.scene, where, outputs[where.index])
    return layers.line(
        title, formula, inputs, where, outputs=len(outputs), shown=shown, followed=followed
    )


def _residual(scene: Scene, formula: Term, kept: str, added: str, name: str) -> Element:
    return worked(
        name,
        scene.say("The residual connection adds this to the stream."),
        formula,
        [row(float(values_of(scene, kept)[0]), "+", operand(values_of(scene, added)[0]))],
        result(scene, address(scene, name), values_of(scene, name)[0]),
    )


def _gelu(scene: Scene, neuron: int, value: float) -> Element:
    h, slope = operand(value), f"{math.sqrt(2 / math.pi):.4f}"
    inner = row("( h + 0.044715", power("h", "3"), ")")
    return worked(
        "mlp_post",
        scene.say("GELU bends that neuron."),
        row("g =", fraction("h", "2"), "( 1 + tanh (", root("2 / π"), inner, ") )"),
        [
            row(fraction(value, "2"), "× ( 1"),
            f"+ tanh ( {slope}",
            row("× (", h),
            row("+ 0.044715 ×", power(h, "3"), ") ) )"),
        ],
        result(scene, address(scene, "mlp_post", neuron), values_of(scene, "mlp_post")[neuron]),
    )
