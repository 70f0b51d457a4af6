"""A panel is a function from a scene to markup, known by its dotted name under features.

Further text arguments follow the name after colons: "path.headings.detail:mlp".
"""

from collections.abc import Callable
from importlib import import_module

from htpy import Element, Node, div, fragment
from markupsafe import Markup

from tpath_browser.ui.placeholders import model_offer, working
from tpath_browser.ui.scene import NeedsModel, NotYet, Scene

PACKAGE_PREFIX = "tpath_browser.features."
View = Callable[[Scene], Node]


def find_view(dotted: str) -> Callable[..., Node]:
    """Modules load on first use, so the page starts without those that are out of sight."""
    module, _, function = dotted.rpartition(".")
    return getattr(import_module(PACKAGE_PREFIX + module), function)


def or_placeholder(scene: Scene, view: View) -> Markup:
    """Draw a view, or say why it cannot be drawn yet."""
    try:
        return Markup(fragment[view(scene)])
    except NeedsModel:
        return Markup(model_offer(scene))
    except NotYet:
        return Markup(working(scene))


def draw_panel(scene: Scene, name: str) -> Markup:
    dotted, *arguments = name.split(":")
    return or_placeholder(scene, lambda scene: find_view(dotted)(scene, *arguments))


def slot(
    view: Callable[..., Node],
    classes: str = "",
    *arguments: str,
    drawn: Scene | None = None,
    lazy: bool = False,
) -> Element:
    """A panel's place in the page. With `drawn`, it is filled before Python starts.

    A `lazy` panel, like any in a part below the path, is not kept up to date while out of sight.
    """
    name = ":".join([f"{view.__module__.removeprefix(PACKAGE_PREFIX)}.{view.__name__}", *arguments])
    return div(class_=classes or None, data_panel=name, data_lazy=lazy)[
        draw_panel(drawn, name) if drawn else None
    ]
