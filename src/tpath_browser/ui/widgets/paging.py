"""A long list is shown a page at a time: the page that holds the selected item."""

from collections.abc import Sequence

from htpy import Element, Node, button, div, span

from tpath_browser.app.link import fragment
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.glyphs import glyph


def window(selected: int, count: int, size: int) -> range:
    start = selected // size * size
    return range(start, min(start + size, count))


def page_of_words(sizes: Sequence[int], chosen: int, most: int) -> range:
    """The words on the chosen one's page. A page has `most` tokens, or one word that is longer."""
    start = tokens = 0
    for index, size in enumerate(sizes):
        tokens += size
        if tokens > most and index > start:
            if index > chosen:
                return range(start, index)
            start, tokens = index, size
    return range(start, len(sizes))


def step_button(way: str, name: str, change: str | None) -> Element:
    """`way` is "previous" or "next". With no change to make it rests, but keeps the focus."""
    return button(
        ".button.icon",
        type="button",
        aria_label=name,
        aria_disabled=None if change else "true",
        data_set=change,
    )[glyph(way)]


def pager(scene: Scene, shown: range, count: int, key: str = "token", **also: object) -> Node:
    """Turns the page by selecting the nearest item of the next one, with the link's `key`."""
    if len(shown) == count:
        return None
    back = fragment(**{key: shown.start}, **also) if shown.start else None
    on = fragment(**{key: shown.stop + 1}, **also) if shown.stop < count else None
    place = scene.say(
        "{first} to {last} of {count}", first=shown.start + 1, last=shown.stop, count=f"{count:,}"
    )
    return div(".row.pager")[
        step_button("previous", scene.say("Previous page"), back),
        span(".muted.small")[place],
        step_button("next", scene.say("Next page"), on),
    ]
