"""What the lab's tools have in common."""

from typing import NamedTuple

from htpy import Element, Node, div, p, span
from markupsafe import Markup

from tpath_browser.model.edits import Part
from tpath_browser.ui.panels import View
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.controls import token_chooser, view_link
from tpath_browser.ui.widgets.glyphs import glyph


class Tool(NamedTuple):
    """A tool's folder has one as `view.TOOL`."""

    title: str
    question: str
    introduction: str
    example: View  # one thing worth trying. It asks, since another model may answer otherwise
    panels: tuple[View, ...]


def example(scene: Scene, words: Node, change: str) -> Element:
    return p(".worth-trying")[
        view_link(scene, change, "button")[glyph("play"), scene.say("Try an example")], span[words]
    ]


def position_chooser(scene: Scene, *beside: Node) -> Node:
    menu = token_chooser(scene, scene.say("Predict after"))
    return div(".row")[menu, beside]


def part_name(scene: Scene, part: Part) -> Markup:
    match part.kind:
        case "head":
            return scene.say(
                "Head {head} of block {block}", head=part.head + 1, block=part.block + 1
            )
        case "mlp":
            return scene.say("MLP of block {block}", block=part.block + 1)
        case "block":
            return scene.say("All of block {block}", block=part.block + 1)
        case _:
            return scene.say("The position vectors")
