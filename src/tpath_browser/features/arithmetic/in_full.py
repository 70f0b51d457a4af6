"""The selected token's whole way from id to probability, with its numbers put in."""

from htpy import Node, h3, ol

from tpath_browser.features.arithmetic.block_lines import attention_lines, mlp_lines
from tpath_browser.features.arithmetic.end_lines import embedding_lines, output_lines
from tpath_browser.features.arithmetic.layer_lines import Layers
from tpath_browser.features.lesson.selection import selection
from tpath_browser.model.provenance import calculated
from tpath_browser.ui.panels import or_placeholder
from tpath_browser.ui.placeholders import model_offer
from tpath_browser.ui.provenance import chips, sampling_claims
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.tables import sheet


def in_full(scene: Scene) -> Node:
    return sheet(selection(scene, "token", "block", "head"), or_placeholder(scene, _lines))


def _lines(scene: Scene) -> Node:
    layers, made = Layers(scene), scene.run.values
    block, head = scene.block_index + 1, scene.head_index + 1
    groups = (
        (scene.say("From id to vector"), embedding_lines(scene)),
        (
            scene.say("Attention in block {block}, head {head}", block=block, head=head),
            attention_lines(scene, layers),
        ),
        (scene.say("The MLP of block {block}", block=block), mlp_lines(scene, layers)),
        (scene.say("After the last block"), output_lines(scene, layers)),
    )
    numbered, start = [], 1
    for title, lines in groups:
        numbered += [h3[title], ol(".worked-lines", start=start)[lines]]
        start += len(lines)
    reason = scene.say("Lines that multiply by a matrix need the weights to show their terms.")
    return [
        layers.need_model and model_offer(scene, reason),
        numbered,
        chips(
            scene,
            (made, scene.say("the vectors")),
            *layers.claims,
            (calculated(made), scene.say("the sums")),
            *sampling_claims(scene, scene.distribution(), scene.say("the probability")),
        ),
    ]
