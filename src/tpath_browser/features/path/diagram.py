"""The diagram's fixed frame. Its many small panels let a change redraw only what it touches."""

from collections.abc import Callable

from htpy import Element, Node, details, div, p, span, summary

from tpath_browser.features.path import (
    caption,
    guesses,
    headings,
    lane_labels,
    lanes,
    ribbons,
    steppers,
    strips,
)
from tpath_browser.features.path.attributes import path_attributes
from tpath_browser.features.path.sampling_controls import temperature, top_filter
from tpath_browser.ui.panels import View, slot
from tpath_browser.ui.scene import Scene


def diagram(scene: Scene, onward: Node, tools: Node) -> Element:
    def part(view: Callable[..., Node], classes: str = "layer", *arguments: str) -> Element:
        return slot(view, classes, *arguments, drawn=scene)

    def stage(heading: View, layers: Node, *below: Node) -> Element:
        name = heading.__name__
        return div(".column", data_stage=name)[
            part(heading, "heading"),
            div(".lanes")[layers],
            part(headings.detail, "detail", name),
            below,
        ]

    def other_blocks(heading: View, *layers: Node) -> Element:
        return div(f".column.{heading.__name__}")[
            part(heading, "heading"),
            div(".lanes")[part(lanes.plain), layers],
        ]

    def layer_norm() -> Element:
        return span(".note.layer-norm")[scene.say("LayerNorm")]

    letters = div(".letters", aria_hidden="true")[[span(f".{c.lower()}")[c] for c in "QKV"]]
    block = [
        stage(
            headings.qkv,
            [
                part(lanes.qkv),
                part(strips.qkv),
                letters,
            ],
            div(".notes")[layer_norm()],
        ),
        stage(
            headings.attention,
            [
                slot(ribbons.names, "names", drawn=scene, lazy=True),
                [part(view) for view in (ribbons.every, lanes.attention, ribbons.traced)],
            ],
            part(steppers.width_rule, "notes"),
            part(steppers.heads, "head-steps"),
        ),
        stage(
            headings.mlp,
            [part(lanes.mlp), part(strips.mlp)],
            div(".notes")[
                layer_norm(), span(".note.kept")[scene.say("residual: the input is kept")]
            ],
        ),
    ]
    card = div(".guesses-card", data_stage="output")[
        part(headings.output, "heading"),
        part(guesses.table_of_guesses, "guess-list"),
        part(headings.detail, "detail", "output"),
        slot(temperature, "slider", drawn=scene),
        slot(top_filter, "slider filter", drawn=scene),
        part(guesses.provenance, "sources"),
    ]
    return div("#path", path_attributes(scene))[
        div(".columns")[
            p(".how")[scene.say("How did it get there?")],
            stage(headings.tokens, part(lane_labels.labels)),
            stage(
                headings.embedding,
                [part(view) for view in (lanes.embedding, strips.embedding, lane_labels.ids)],
            ),
            other_blocks(headings.before, part(lanes.blocks_before)),
            div(".block-frame")[part(steppers.blocks, "block-steps"), div(".block")[block]],
            other_blocks(headings.after, part(lanes.blocks_after), part(strips.final)),
            div(".column.gap")[div(".heading"), div(".lanes")[part(lanes.to_the_guesses)]],
            card,
        ],
        div(".caption")[part(caption.sentence, "sentence"), onward],
        div(".under-path")[
            details[
                summary[scene.say("How to read this diagram")],
                p[
                    scene.say(
                        "Each token is a lane. A strip shows the first numbers of its vector, "
                        "from the lowest (faint) to the highest (strong). Hover over a token to "
                        "trace it, and press it to pin it and see its own prediction. In a long "
                        "text a lane is a word, and its strips are those of its last token."
                    )
                ],
                slot(caption.as_table, lazy=True),
            ],
            tools,
        ],
    ]
