"""Blocks down, heads across: the grid of the atlas, the votes and the switches."""

from collections.abc import Sequence

from htpy import Element, div, span
from markupsafe import Markup

from tpath_browser.compute.switches import Off, Part
from tpath_browser.views.numbers import isolated
from tpath_browser.views.scene import Scene

# Formatted directly, since a grid has well over a hundred.
CELL = Markup(
    '<button type="button" class="{classes}" style="--share:{share:.2f}" title="{name}"'
    ' aria-label="{name}" data-set="{change}" tabindex="{tab}"{more}>{inside}</button>'
)


def cell(
    name: str,
    change: str,
    inside: str = "",
    *,
    first: bool,
    classes: str = "",
    share: float = 0,
    more: str = "",
) -> Markup:
    """`name` is plain text, `change` a fragment, and `more` the markup of further attributes."""
    tab = 0 if first else -1
    return CELL.format(
        name=name, change=change, inside=inside, classes=classes, share=share, tab=tab, more=more
    )


def head_words(scene: Scene, block: int, head: int) -> Markup:
    return scene.say("Block {block}, head {head}", block=block + 1, head=head + 1)


def is_silent(off: Off, part: Part) -> bool:
    return part in off or Part("block", part.block) in off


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
