"""The static markup of the self-checks, and of the tools for touring, sharing and saving."""

from collections.abc import Callable

from htpy import Node, a, button, dialog, div, h2, p, section, span, style, template
from markupsafe import Markup

from tpath_browser.app.state import INSIDE_SECTIONS, SECTIONS
from tpath_browser.build.runtime.harfbuzz import lettering_files
from tpath_browser.features.quiz.view import checks
from tpath_browser.features.tour.view import dock
from tpath_browser.ui.panels import slot
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.dialogs import save_button
from tpath_browser.ui.widgets.glyphs import glyph


def teaching(scene: Scene, scene_for: Callable[[str], Scene]) -> Node:
    (lettering,) = lettering_files()
    return [
        section(".part", data_section="check")[
            h2[scene.say("Check yourself")],
            p[
                scene.say(
                    "Predict first, then see. The questions use the sentence on the path, or the "
                    "course example if that one does not suit. They are for practice, and you "
                    "can try again."
                )
            ],
            slot(checks, "card checks"),
        ],
        _embed_bar(scene),
        slot(dock, "dock-slot"),
        template("#card-tools")[div(".card-tools")[save_button(scene)]],
        div("#traveller", hidden=True),
        dialog("#dialog", aria_labelledby="dialog-title", data_lettering=lettering),
        style[_embed_rules()],
    ]


def header_tools(scene: Scene) -> Node:
    theme = scene.say("Dark theme")
    return [
        button(".button.start-tour", type="button", data_call="tour.start")[
            scene.say("Take the tour")
        ],
        button(".button", type="button", data_call="tools.share.show")[scene.say("Share")],
        button(
            ".button.theme",
            type="button",
            data_call="tools.theme.switch",
            aria_label=theme,
            title=theme,
        )[glyph("theme")],
    ]


def path_tools(scene: Scene) -> Node:
    return [
        button(".button.start-journey", type="button", data_call="journey.start")[
            glyph("play"), span[scene.say("Follow this token")]
        ],
        save_button(scene),
    ]


def footer_tools(scene: Scene) -> Node:
    return div(".row.footer-tools")[
        button(".button", type="button", data_call="tools.printing.start")[
            scene.say("Print the lesson")
        ],
        scene.edition.downloads
        and button(".button", type="button", data_call="tools.share.show")[
            scene.say("Take a copy")
        ],
    ]


def _embed_bar(scene: Scene) -> Node:
    """browser/host/iframe.py keeps the link current, and shows the way back when there is one."""
    return div(".embed-bar")[
        button(".button.embed-back", type="button", data_call="host.iframe.back", hidden=True)[
            glyph("previous"), scene.say("Back")
        ],
        a(".whole-page", href="#", target="_blank", rel="noopener")[
            scene.say("Open the whole page in a new tab")
        ],
    ]


def _embed_rules() -> Markup:
    """Hides all that is around the embedded part. CSS cannot compare two attributes itself."""
    # No :has() here: it would restyle the whole page at every redraw.
    hidden = []
    for name in SECTIONS:
        part = "inside" if name in INSIDE_SECTIONS else name
        hidden.append(f"[data-embed={name}] .part:not([data-section={part}])")
        if part != name:
            hidden.append(f"[data-embed={name}] [data-section={part}]>:not([data-section={name}])")
    return Markup(",".join(hidden) + "{display:none}")
