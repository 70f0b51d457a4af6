"""The drawer that holds a number's explanation."""

from htpy import Element, Node, aside, button, div, h2

from tpath_browser.app.link import fragment
from tpath_browser.features.lab.number import DRAWER, VALUE
from tpath_browser.ui.panels import draw_panel, slot
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.glyphs import glyph


def drawer(scene: Scene) -> Element:
    """The frame. browser/tools/drawer.py opens it."""
    close = scene.say("Close the explanation")
    return aside(id=DRAWER, tabindex="-1", aria_labelledby="explanation-title", hidden=True)[
        div(".drawer-top")[
            h2("#explanation-title")[scene.say("Where did this number come from?")],
            button(".button.icon", data_set=fragment(value=None), aria_label=close, title=close)[
                glyph("close")
            ],
        ],
        div(".drawer-body")[slot(contents)],
    ]


def contents(scene: Scene) -> Node:
    """By name, so that the page starts without loading the explanation's modules."""
    parts = ("lab.number.explanation.trail", "lab.number.explanation.selected")
    return scene.state[VALUE] and [draw_panel(scene, part) for part in parts]
