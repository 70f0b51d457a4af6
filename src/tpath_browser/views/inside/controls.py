"""Small controls and marks that the inside views share."""

from collections.abc import Iterable

from htpy import Element, Node, a, bdi, div, label, p, select, span
from markupsafe import Markup, escape

from tpath_browser.compute.switches import Part
from tpath_browser.link import fragment, written
from tpath_browser.views.labels import Label, candidate_label
from tpath_browser.views.numbers import isolated
from tpath_browser.views.scene import Scene

QUOTED_CHARACTERS = 90


def link_to(classes: str = "", **values: object) -> Element:
    """A link that changes only these keys."""
    change = fragment(**values)
    return a(class_=classes or None, href=f"#{change}", data_set=change)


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


def _visible(character: str) -> str:
    plain = character.isprintable() and character != "\ufffd"
    return character if plain else candidate_label(b"", character.encode()).text


def prompt_so_far(scene: Scene, tokens: int) -> Element:
    """The prompt is far above these views, and their examples change it."""
    text = b"".join(scene.pieces[:tokens]).decode(errors="ignore")  # half a letter waits
    if len(text) > QUOTED_CHARACTERS:
        tail = text[-QUOTED_CHARACTERS:]
        text = "…" + tail[max(0, tail.find(" ")) :]
    shown = "".join(map(_visible, text))
    return p(".prompt-so-far")[span(".muted")[scene.say("The prompt:")], " ", bdi[shown]]


def position_chooser(scene: Scene, *beside: Node) -> Node:
    options = ((at, f"{at} · {apart(token)}") for at, token in enumerate(scene.labels, start=1))
    menu = chooser(scene.say("Predict after"), "token", options, scene.position + 1)
    return [prompt_so_far(scene, scene.position + 1), div(".row")[menu, beside]]


def head_name(block: int, head: int) -> Markup:
    return isolated(f"{block + 1}/{head + 1}")


def part_name(scene: Scene, part: Part) -> Markup:
    match part.kind:
        case "head":
            return scene.say("Head {name}", name=head_name(part.block, part.head))
        case "mlp":
            return scene.say("MLP of block {block}", block=part.block + 1)
        case "block":
            return scene.say("All of block {block}", block=part.block + 1)
        case _:
            return scene.say("The position vectors")


def bar(share: float) -> Markup:
    """A bar for a share from 0 to 1. The number itself must stand beside it."""
    return Markup(f'<span class="level-bar" style="--share:{share:.4f}"></span>')


def signed_bar(value: float, limit: float) -> Markup:
    """A bar that runs from the middle, to the left for a negative value in either language."""
    share, sign = abs(value) / (limit or 1), " negative" * (value < 0)
    return Markup(f'<span class="signed-bar{sign}" style="--share:{share:.4f}"></span>')
