"""The MLP widens a token's vector, bends it with GELU and narrows it again."""

from htpy import Node, div

from tpath_browser.analysis.steps import strongest
from tpath_browser.model.edits import Part, silencer
from tpath_browser.model.equations import gelu
from tpath_browser.model.provenance import calculated
from tpath_browser.model.weights import Floats
from tpath_browser.ui.numbers import percent
from tpath_browser.ui.provenance import chips
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.gelu_curve import gelu_curve
from tpath_browser.ui.widgets.tables import line, listing, operation, shape, sheet
from tpath_browser.ui.widgets.vectors import (
    address,
    normalised,
    selected_token,
    traced_value,
    values_of,
    vector,
)

SHOWN_NEURONS = 3


def view(scene: Scene) -> Node:
    config, made, before = scene.run.config, scene.run.values, values_of(scene, "mlp_pre")
    entering = scene.say(
        "{token} after the attention of block {block}",
        token=selected_token(scene),
        block=scene.block_index + 1,
    )
    widening = scene.say(
        "A matrix of {shape} widens it. Each new number is called a neuron.",
        shape=shape(config.width, config.mlp_width),
    )
    bending = scene.say(
        "GELU lets positive neurons through and damps the others. Here {share} are positive.",
        share=percent(float((before > 0).mean())),
    )
    narrowing = scene.say(
        "A matrix of {shape} narrows it again.", shape=shape(config.mlp_width, config.width)
    )
    if silencer(scene.run.off, Part("mlp", scene.block_index)):
        narrowing = scene.say("This MLP is switched off, so it adds zeros.")
    return sheet(
        vector(scene, "resid_mid", entering),
        normalised(scene, "resid_mid", "ln2"),
        operation("×", widening),
        vector(scene, "mlp_pre", scene.say("Before GELU")),
        operation("↓", bending),
        vector(scene, "mlp_post", scene.say("After GELU")),
        _neurons(scene, before),
        operation("×", narrowing),
        vector(scene, "mlp_out", scene.say("What the MLP adds")),
        operation("+", scene.say("The residual connection adds that to the vector at the top.")),
        vector(scene, "resid_post", scene.say("What leaves the block")),
        chips(scene, (made, scene.say("the vectors")), (calculated(made), "GELU")),
    )


def _neurons(scene: Scene, before: Floats) -> Node:
    neurons, after = [*strongest(before, SHOWN_NEURONS), int(before.argmin())], gelu(before)
    lines = (
        line(
            neuron + 1,
            traced_value(scene, address(scene, "mlp_pre", neuron), before[neuron]),
            traced_value(scene, address(scene, "mlp_post", neuron), after[neuron]),
        )
        for neuron in neurons
    )
    headings = (
        scene.say("Highest and lowest neurons"),
        scene.say("Before GELU"),
        scene.say("After GELU"),
    )
    return div(".neurons")[gelu_curve(scene, before[neurons]), listing(headings, lines)]
