"""The drawer that holds a number's explanation."""

from htpy import Element, Node, aside, button, div, h2

from tpath_browser.link import fragment
from tpath_browser.views.glyphs import glyph
from tpath_browser.views.panels import draw_panel, slot
from tpath_browser.views.scene import Scene


def drawer(scene: Scene) -> Element:
    """The frame. browser/drawer.py opens it, and fills in the trail."""
    close = scene.say("Close the explanation")
    return aside("#explanation", tabindex="-1", aria_labelledby="explanation-title", hidden=True)[
        div(".drawer-top")[
            h2("#explanation-title")[scene.say("Where did this number come from?")],
            button(".button.icon", data_set=fragment(value=None), aria_label=close, title=close)[
                glyph("close")
            ],
        ],
        div(".drawer-body")[div("#explanation-trail"), slot("inside.drawer.contents")],
    ]


def contents(scene: Scene) -> Node:
    """By name, so that the page starts without loading the explanation's modules."""
    return scene.state.value and draw_panel(scene, "inside.explanation.selected")
