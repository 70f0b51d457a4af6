"""What stands around a part that is shown alone."""

from htpy import Node, a, button, div, style
from markupsafe import Markup

from tpath_browser.features.embed import CAME_FROM
from tpath_browser.features.lesson import CHAPTERS
from tpath_browser.ui.panels import slot
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.glyphs import glyph


def embed_bar(scene: Scene) -> Node:
    """browser/host/iframe.py keeps the link to the whole page current."""
    return [
        div(".embed-bar")[
            slot(way_back),
            a(".whole-page", href="#", target="_blank", rel="noopener")[
                scene.say("Open the whole page in a new tab")
            ],
        ],
        style[_embed_rules()],
    ]


def way_back(scene: Scene) -> Node:
    back = button(".button.embed-back", type="button", data_action="embed-back")
    return bool(scene.state[CAME_FROM]) and back[glyph("previous"), scene.say("Back")]


def _embed_rules() -> Markup:
    """A chapter of several sections shows only the one that is embedded."""
    hidden = (
        f"[data-embed={name}] .chapter [data-section]:not([data-section={name}])"
        for chapter in CHAPTERS
        for name in chapter.sections
    )
    return Markup(",".join(hidden) + "{display:none}")
