"""Small controls and marks that the inside views share."""

from htpy import Element, Node, bdi, div, p, span
from markupsafe import Markup

from tpath_browser.model.edits import Part
from tpath_browser.ui.labels import candidate_label
from tpath_browser.ui.numbers import isolated
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.controls import token_chooser

QUOTED_CHARACTERS = 90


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
    menu = token_chooser(scene, scene.say("Predict after"))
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
