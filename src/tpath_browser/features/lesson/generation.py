"""Generation as a loop: run, draw, append, and run again."""

from htpy import Node, b, button, div, li, ol, p

from tpath_browser.features.page.notices import needs
from tpath_browser.ui.provenance import chips
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.glyphs import glyph
from tpath_browser.ui.widgets.tables import sheet
from tpath_browser.ui.widgets.tiles import tile, tile_row, token_count

SHOWN_TOKENS = 48


def generation(scene: Scene) -> Node:
    added = len(scene.state.added)
    labels = scene.labels[: len(scene.labels) + len(scene.pending) - added] + scene.added_labels
    first = max(0, len(labels) - SHOWN_TOKENS)
    tiles = [tile(labels[at], marked=at >= len(labels) - added) for at in range(first, len(labels))]
    stuck = scene.pending and not scene.weights_loaded
    steps = (
        (
            scene.say("Compute"),
            scene.say("the whole text so far: {n}", n=token_count(scene, len(labels))),
        ),
        (scene.say("Draw"), scene.say("one token from the last row’s distribution")),
        (scene.say("Append"), scene.say("it to the text, and go back to step 1")),
    )
    return sheet(
        ol(".loop")[[li[b[verb], p[words]] for verb, words in steps]],
        div(".compact")[tile_row(labels, [first > 0 and "…", tiles])],
        div(".row")[
            button(".button.primary", type="button", data_action="generate")[
                scene.say("Draw this token again") if stuck else scene.say("Go round once")
            ],
            added > 0
            and button(".button", type="button", data_action="undo")[
                glyph("undo"), scene.say("Undo")
            ],
        ],
        needs(scene),
        chips(scene, (scene.run.id_provenance, scene.say("the tokens and their ids"))),
    )
