"""The prompt's tokens, with their ids and bytes."""

from htpy import Element, Node, button, div

from tpath_browser.app.link import fragment
from tpath_browser.app.prompt import prompt_text
from tpath_browser.features.stages.respelling import respelling
from tpath_browser.ui.labels import word_spans
from tpath_browser.ui.provenance import chips
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.paging import pager, window
from tpath_browser.ui.widgets.tables import remark, sheet
from tpath_browser.ui.widgets.tiles import direction, face, tally, word_group

TOKENS_A_PAGE = 48


def view(scene: Scene) -> Node:
    labels, pieces, ids = scene.labels, scene.pieces, scene.run.ids
    origin, position = scene.run.id_provenance, scene.position
    shown = window(position, len(ids), TOKENS_A_PAGE)

    def token(at: int) -> Element:
        return button(
            ".tile",
            type="button",
            data_set=fragment(token=at + 1),
            aria_pressed=str(at == position).lower(),
            tabindex=None if at == position else "-1",
        )[face(labels[at], ids[at], pieces[at], origin.starred)]

    words = [
        div(".word")[word_group(scene, [labels[at] for at in part], map(token, part), len(word))]
        for word in word_spans(pieces)
        if (part := range(max(word.start, shown.start), min(word.stop, shown.stop)))
    ]
    return sheet(
        remark(
            scene.say(
                "Each tile is one token: its text, its id, and its bytes in hexadecimal. "
                "The model receives the ids and nothing else."
            )
        ),
        scene.source.has_weights and respelling(scene, prompt_text(scene.state, scene.model)),
        div(".words", dir=direction(labels), data_arrows="1")[words],
        pager(scene, shown, len(ids)),
        tally(scene, pieces),
        origin.starred
        and remark(
            scene.say(
                "* This split and its ids are schematic. The lesson sets them beside the real ones."
            )
        ),
        chips(scene, (origin, scene.say("the tokens and their ids"))),
    )
