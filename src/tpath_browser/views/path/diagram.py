"""The diagram's fixed frame. Its many small panels let a change redraw only what it touches."""

from htpy import Element, Node, details, div, p, span, summary

from tpath_browser.views.panels import slot
from tpath_browser.views.path.attributes import path_attributes
from tpath_browser.views.scene import Scene


def diagram(scene: Scene, tools: Node) -> Element:
    def part(name: str, classes: str = "layer") -> Element:
        return slot(f"path.{name}", classes, drawn=scene)

    def for_phones(name: str, classes: str) -> Element:
        return slot(f"path.{name}", classes, drawn=scene, lazy=True)

    def stage(name: str, layers: Node, *below: Node) -> Element:
        return div(".column", data_stage=name)[
            part(f"headings.{name}", "heading"),
            div(".lanes")[layers],
            part(f"headings.detail:{name}", "detail"),
            below,
        ]

    def other_blocks(side: str, *layers: Node) -> Element:
        return div(f".column.{side}")[
            part(f"headings.{side}", "heading"),
            div(".lanes")[part("lanes.plain"), part(f"lanes.blocks_{side}"), layers],
        ]

    def layer_norm() -> Element:
        return span(".note.layer-norm")[scene.say("LayerNorm")]

    letters = div(".letters", aria_hidden="true")[[span(f".{c.lower()}")[c] for c in "QKV"]]
    block = [
        stage(
            "qkv",
            [
                part("lanes.qkv"),
                part("strips.qkv"),
                for_phones("strips.one_qkv", "one-lane"),
                letters,
            ],
            div(".notes")[layer_norm()],
        ),
        stage(
            "attention",
            [
                for_phones("ribbons.names", "names"),
                [part(name) for name in ("ribbons.every", "lanes.attention", "ribbons.traced")],
            ],
            part("steps.width_rule", "notes"),
            part("steps.heads", "head-steps"),
        ),
        stage(
            "mlp",
            [part("lanes.mlp"), part("strips.mlp"), for_phones("strips.one_mlp", "one-lane")],
            div(".notes")[
                layer_norm(), span(".note.kept")[scene.say("residual: the input is kept")]
            ],
        ),
    ]
    return div("#path", path_attributes(scene))[
        div(".columns")[
            stage("tokens", part("tokens.labels")),
            stage(
                "embedding",
                [part(n) for n in ("lanes.embedding", "strips.embedding", "tokens.ids")],
            ),
            other_blocks("before"),
            div(".block-frame")[part("steps.blocks", "block-steps"), div(".block")[block]],
            other_blocks("after", part("strips.final")),
            stage("output", part("candidates.column")),
        ],
        div(".caption")[
            part("caption.sentence", "sentence"), part("caption.provenance", "sources")
        ],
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
                slot("path.caption.as_table", lazy=True),
            ],
            tools,
        ],
    ]
