"""A panel is a function from a scene to markup, known by its dotted name under views.

Further text arguments follow the name after colons: "path.headings.detail:mlp".
"""

from collections.abc import Callable
from importlib import import_module

from htpy import Element, Node, div, fragment
from markupsafe import Markup

from tpath_browser.views.offers import model_offer, working
from tpath_browser.views.scene import NeedsModel, NotYet, Scene

Panel = Callable[[Scene], Node]


def find_panel(name: str) -> Panel:
    """Modules load on first use, so the page starts without those that are out of sight."""
    dotted, *arguments = name.split(":")
    module, _, function = dotted.rpartition(".")
    view = getattr(import_module(f"tpath_browser.views.{module}"), function)
    return lambda scene: view(scene, *arguments)


def or_placeholder(scene: Scene, view: Panel) -> Markup:
    """Draw a view, or say why it cannot be drawn yet."""
    try:
        return Markup(fragment[view(scene)])
    except NeedsModel:
        return Markup(model_offer(scene))
    except NotYet:
        return Markup(working(scene))


def draw_panel(scene: Scene, name: str) -> Markup:
    return or_placeholder(scene, find_panel(name))


def slot(
    name: str, classes: str = "", *, drawn: Scene | None = None, lazy: bool = False
) -> Element:
    """A panel's place in the page. With `drawn`, it is filled before Python starts.

    A `lazy` panel, like any in a part below the path, is not kept up to date while out of sight.
    """
    return div(class_=classes or None, data_panel=name, data_lazy=lazy)[
        draw_panel(drawn, name) if drawn else None
    ]
