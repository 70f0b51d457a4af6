"""Links, menus and table heads that the lesson and the inside views share."""

from collections.abc import Iterable

from htpy import Element, Node, a, label, select, span, th, thead, tr
from markupsafe import Markup, escape

from tpath_browser.app.link import fragment, written
from tpath_browser.ui.labels import Label
from tpath_browser.ui.scene import Scene


def view_link(scene: Scene, change: str, classes: str | None = None) -> Element:
    """On a click it changes only what it names. In a new tab it keeps the language too."""
    address = f"#{fragment(lang=scene.language.code)}&{change}"
    return a(class_=classes, href=address, data_set=change)


def chooser(
    name: Node, key: str, options: Iterable[tuple[int | None, str]], chosen: int | None
) -> Element:
    """A menu that sets one key of the link. An option is its value and its words."""
    markup = "".join(  # formatted directly, since a long prompt has hundreds
        f'<option value="{key}={written(value)}"{" selected" * (value == chosen)}>'
        f"{escape(words)}</option>"
        for value, words in options
    )
    return label(".chooser")[span[name], select(".field", data_choose=True)[Markup(markup)]]


def apart(token: Label) -> str:
    """A token in plain text that keeps its own direction, as <bdi> does for markup."""
    return ("\u2067" if token.rtl else "\u2066") + token.text + "\u2069"


def token_chooser(scene: Scene, name: Node) -> Element:
    options = ((at, f"{at} · {apart(token)}") for at, token in enumerate(scene.labels, start=1))
    return chooser(name, "token", options, scene.position + 1)


def column_heads(headings: Iterable[Node]) -> Element:
    return thead[tr[[th(scope="col")[heading] for heading in headings]]]
