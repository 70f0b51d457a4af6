"""Blocks down, heads across: the grid of the atlas, the votes and the switches."""

from collections.abc import Sequence
from functools import cache

from htpy import Element, div, span
from markupsafe import Markup, escape

from tpath_browser.ui.language import Language
from tpath_browser.ui.numbers import isolated
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.glyphs import glyph


def cell(
    name: str,
    change: str,
    inside: str = "",
    *,
    first: bool,
    classes: str,
    silent: bool,
    share: float = 0,
    more: str = "",
) -> Markup:
    """Formatted directly, since a grid has well over a hundred. `more` is further attributes."""
    name = escape(name)
    if silent:
        classes, inside = f"{classes} silent", inside + glyph("close")
    return Markup(
        f'<button type="button" class="{classes}" style="--share:{share:.2f}" title="{name}"'
        f' aria-label="{name}" data-set="{escape(change)}" tabindex="{0 if first else -1}"'
        f"{escape(more)}>{escape(inside)}</button>"
    )


def head_words(scene: Scene, block: int, head: int) -> Markup:
    return _head_words(scene.language, block, head)


@cache
def _head_words(language: Language, block: int, head: int) -> Markup:
    return language.say("Block {block}, head {head}", block=block + 1, head=head + 1)


def head_grid(
    scene: Scene, name: str, rows: Sequence[Sequence[Markup]], more_columns: Sequence[str] = ()
) -> Element:
    """Each row holds a block's heads, then a cell for each of `more_columns`."""
    heads, columns = len(rows[0]) - len(more_columns), len(rows[0])
    number = Markup('<span aria-hidden="true">{}</span>').format
    titles = [*range(1, heads + 1), *map(isolated, more_columns)]
    cells = Markup().join(
        Markup().join([number(block), *row]) for block, row in enumerate(rows, start=1)
    )
    return div(".head-grid", style=f"--columns:{columns}")[
        span(".across", aria_hidden="true")[scene.say("heads")],
        span(".down", aria_hidden="true")[scene.say("blocks")],
        div(".scrolls")[
            div(".head-cells", role="group", aria_label=name, data_arrows=columns)[
                span, map(number, titles), cells
            ]
        ],
    ]
