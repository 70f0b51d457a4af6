"""The lanes' labels and ids. There may be hundreds, so they are formatted directly."""

from functools import lru_cache

from markupsafe import Markup, escape

from tpath_browser.app.link import fragment
from tpath_browser.features.path.layout import Lane, Layout, layout_of
from tpath_browser.ui.labels import Label, token_labels, told_apart
from tpath_browser.ui.scene import Scene


def lane_label(scene: Scene, layout: Layout, index: int) -> Markup:
    return told_apart(lane_labels(scene.pieces, layout), index)


@lru_cache(maxsize=2)
def lane_labels(pieces: tuple[bytes, ...], layout: Layout) -> tuple[Label, ...]:
    joined = (b"".join(pieces[lane.tokens.start : lane.tokens.stop]) for lane in layout.lanes)
    return token_labels(tuple(joined))


def labels(scene: Scene) -> Markup:
    layout, pinned = layout_of(scene), scene.state.token
    stop = layout.lanes[layout.index_of(scene.position)]  # the list is one tab stop
    first_added = len(scene.run.ids) + len(scene.pending) - len(scene.state.added)
    rows = []
    for lane, label in zip(layout.lanes, lane_labels(scene.pieces, layout), strict=True):
        pressed = lane.number == pinned
        rows.append(
            f'<div class="lane-label{" added" * (lane.last >= first_added)}">'
            f'<button type="button" data-token="{lane.number}" data-lane="{lane.number}" '
            f'data-set="token={"" if pressed else lane.number}" title="{escape(label.text)}" '
            f'aria-pressed="{str(pressed).lower()}" tabindex="{0 if lane is stop else -1}">'
            f"{escape(label)}</button>{_opener(scene, lane) if lane.word else ''}</div>"
        )
    name = scene.say("Tokens. Press one to pin it.")
    opening = f'<div class="rows" role="group" aria-label="{name}" data-arrows="1">'
    return Markup(opening + "".join(rows) + "</div>")


def _opener(scene: Scene, lane: Lane) -> str:
    size = len(lane.tokens)
    if size > 1:
        change, shown = f"word={lane.word}", str(size)
        name = scene.count("Open its {n} token", "Open its {n} tokens", size)
    else:
        change, shown = fragment(word=None, token=None), "−"
        name = scene.say("Close this word")
    return (
        f'<button type="button" class="opener" data-set="{escape(change)}" tabindex="-1" '
        f'aria-expanded="{str(size == 1).lower()}" aria-label="{name}" title="{name}">'
        f"{shown}</button>"
    )


def ids(scene: Scene) -> Markup:
    layout, run = layout_of(scene), scene.run
    star = "*" * run.id_provenance.starred
    shown = (
        f"{run.ids[lane.tokens[0]]}{star}{' …' * (len(lane.tokens) > 1)}" for lane in layout.lanes
    )
    rows = (f'<span><bdi dir="ltr">{text}</bdi></span>' for text in shown)
    return Markup(f'<div class="rows ids" aria-hidden="true">{"".join(rows)}</div>')
