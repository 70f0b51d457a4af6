"""The prompt's tokens, with their ids and bytes."""

from htpy import Element, Node, button, div

from tpath_browser.app.link import fragment
from tpath_browser.app.prompt import prompt_text
from tpath_browser.features.stages.respelling import respelling
from tpath_browser.ui.labels import word_spans
from tpath_browser.ui.provenance import chips
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.paging import page_of_words, pager
from tpath_browser.ui.widgets.tables import remark, sheet
from tpath_browser.ui.widgets.tiles import direction, face, tally, word_group

TOKENS_A_PAGE = 64


def view(scene: Scene) -> Node:
    labels, pieces, ids = scene.labels, scene.pieces, scene.run.ids
    origin, position = scene.run.id_provenance, scene.position
    spans, pinned = word_spans(pieces), position if scene.state.token else 0
    word = next(index for index, span in enumerate(spans) if pinned in span)
    on_page = [spans[at] for at in page_of_words([*map(len, spans)], word, TOKENS_A_PAGE)]
    shown = range(on_page[0].start, on_page[-1].stop)
    tab_stop = position if position in shown else shown.start

    def token(at: int) -> Element:
        return button(
            ".tile",
            type="button",
            data_set=fragment(token=at + 1),
            aria_pressed=str(at == position).lower(),
            tabindex=None if at == tab_stop else "-1",
        )[face(labels[at], ids[at], pieces[at], origin.starred)]

    words = [
        div(".word")[word_group(scene, [labels[at] for at in span], map(token, span), len(span))]
        for span in on_page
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
