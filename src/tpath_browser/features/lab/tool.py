"""What the lab's tools have in common."""

from typing import NamedTuple

from htpy import Element, Node, bdi, div, p, span
from markupsafe import Markup

from tpath_browser.model.edits import Part
from tpath_browser.ui.labels import candidate_label
from tpath_browser.ui.numbers import isolated
from tpath_browser.ui.panels import View
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.controls import token_chooser, view_link
from tpath_browser.ui.widgets.glyphs import glyph

QUOTED_CHARACTERS = 90


class Tool(NamedTuple):
    """A tool's folder has one as `view.TOOL`."""

    question: str
    introduction: str
    example: View  # one thing worth trying. It asks, since another model may answer otherwise
    panels: tuple[View, ...]


def example(scene: Scene, words: Node, change: str) -> Element:
    return p(".worth-trying")[
        view_link(scene, change, "button")[glyph("play"), scene.say("Try an example")], span[words]
    ]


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
