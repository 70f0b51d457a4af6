"""The layout that the stage views and the lesson's panels share: sheets, remarks and tables."""

from collections.abc import Iterable, Sequence

from htpy import Element, Node, div, p, span, table, tbody, td, th, thead, tr
from markupsafe import Markup

from tpath_browser.ui.numbers import isolated


def sheet(*parts: Node) -> Element:
    """A view that lays itself out by its own width, in the path or in the lesson."""
    return div(".sheet")[parts]


def shape(*sizes: int) -> Markup:
    return isolated(" × ".join(f"{size:,}" for size in sizes))


def operation(sign: str, words: Node) -> Element:
    """What is done between one vector and the next."""
    return p(".operation")[span(".sign", aria_hidden="true")[sign], span[words]]


def remark(*words: Node) -> Element:
    return p(".remark")[words]


def gauge(share: float, colour: str = "stream") -> Element:
    """A bar for a share from 0 to 1, which lies in a table's cell beside its number."""
    style = f"--share:{share:.4f};--colour:var(--{colour})"
    return span(".gauge", style=style, aria_hidden="true")


def line(head: Node, *cells: Node, kind: str | None = None) -> Element:
    return tr(class_=kind)[th(scope="row")[head], [td[cell] for cell in cells]]


def listing(headings: Sequence[Node], lines: Node, kind: str = "") -> Element:
    return div(".scrolls")[
        table(class_=["table", "ledger", kind])[column_heads(headings), tbody[lines]]
    ]


def bar(share: float) -> Markup:
    """A bar for a share from 0 to 1. The number itself must stand beside it."""
    return Markup(f'<span class="level-bar" style="--share:{share:.4f}"></span>')


def signed_bar(value: float, limit: float) -> Markup:
    """A bar that runs from the middle, to the left for a negative value in either language."""
    share, sign = abs(value) / (limit or 1), " negative" * (value < 0)
    return Markup(f'<span class="signed-bar{sign}" style="--share:{share:.4f}"></span>')


def column_heads(headings: Iterable[Node]) -> Element:
    return thead[tr[[th(scope="col")[heading] for heading in headings]]]
