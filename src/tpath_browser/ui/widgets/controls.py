"""Links, menus and table heads that the lesson and the inside views share."""

from collections.abc import Iterable

from htpy import Element, Node, a, bdi, label, select, span
from markupsafe import Markup, escape

from tpath_browser.app.link import fragment
from tpath_browser.app.readers import written
from tpath_browser.model.tokenizer import END_OF_TEXT
from tpath_browser.ui.labels import Label
from tpath_browser.ui.numbers import isolated
from tpath_browser.ui.scene import Scene


def view_link(scene: Scene, change: str, classes: str | None = None) -> Element:
    """On a click it changes only what it names."""
    return a(class_=classes, href=view_href(scene, change), data_set=change)


def view_href(scene: Scene, change: str) -> str:
    """In a new tab, a link keeps the language too."""
    return f"#{fragment(lang=scene.language.code)}&{change}"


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


def candidate_name(scene: Scene, token: int) -> Markup:
    ends = scene.run.piece(token) == END_OF_TEXT
    return escape(scene.candidate(token)) + (" " + scene.say("end of text") if ends else "")


def token_chooser(scene: Scene, name: Node) -> Element:
    options = ((at, f"{at} · {apart(token)}") for at, token in enumerate(scene.labels, start=1))
    return chooser(name, "token", options, scene.position + 1)


def filter_name(scene: Scene) -> Markup:
    state = scene.state
    if state.t == 0:  # it keeps one candidate, whatever the filter says
        return isolated("T = 0")
    if state.p is not None:
        return isolated(f"top-p = {written(state.p)}")
    return isolated(f"top-k = {state.k:,}") if state.k else scene.say("No filter")


def model_view(scene: Scene, text: str | None, **keys: object) -> str:
    """The part of a link that runs a text, or the first example, on the chosen model."""
    model = scene.edition.link_key(scene.model.card)
    prompt = {"source": "model", "model": model, "text": text}
    return fragment(**{key: value for key, value in prompt.items() if value}, **keys)


def quoted(scene: Scene, text: str) -> Markup:
    return scene.say("“{text}”", text=bdi[text.strip()])


def screen_link(scene: Scene, *screens: str) -> Element:
    """It leads to the first, and the boot script marks it while any of them is shown."""
    change = fragment(section=screens[0])
    return a(href=view_href(scene, change), data_set=change, data_stands_for=" ".join(screens))
