"""What the dialogs for saving and printing show, and what they have in common with sharing."""

from htpy import Element, Node, a, button, div, h2, img, label, p, span, textarea

from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.glyphs import glyph


def dialog(scene: Scene, title: str, *content: Node) -> Node:
    close = button(".button.icon", data_call="tools.dialog.close", aria_label=scene.say("Close"))
    return [div(".dialog-head")[h2("#dialog-title")[title], close[glyph("close")]], *content]


def copy_field(scene: Scene, name: str, title: str, text: str, rows: int = 2) -> Element:
    """Text to take away. It can be selected by hand where the clipboard is denied."""
    return div(".copy-field")[
        label(for_=name)[title],
        textarea(".field", {f"data-{name}": True}, id=name, readonly=True, rows=rows, dir="ltr")[
            text
        ],
        button(".button", data_call="tools.dialog.copy", data_field=name, aria_describedby=name)[
            scene.say("Copy")
        ],
        p(".small.muted", role="status"),
    ]


def own_tab(scene: Scene, reason: str, address: str) -> Element:
    """A sandbox may forbid new tabs as well, hence the address beside the link."""
    return div(".own-tab")[
        div(".offer")[
            p[reason],
            a(".button", href=address, target="_blank", rel="noopener")[
                scene.say("Open in its own tab")
            ],
        ],
        copy_field(
            scene, "own-address", scene.say("Or paste this address into a new tab"), address
        ),
    ]


def save_button(scene: Scene) -> Element:
    return button(".button.save", type="button", data_call="figure.export.show")[
        glyph("download"), span[scene.say("Save figure")]
    ]


def figure_ready(scene: Scene, preview: str, file_stem: str) -> Node:
    def save(kind: str, classes: str) -> Element:
        return button(classes, data_call="figure.export.save", data_kind=kind)[
            glyph("download"), scene.say("Save as {format}", format=kind.upper())
        ]

    return [
        img(
            ".figure-preview",
            src=preview,
            data_name=file_stem,
            alt=scene.say("The figure as it will be saved"),
        ),
        div(".row")[save("png", ".button.primary"), save("svg", ".button")],
        p(".small.muted")[
            scene.say("PNG goes into any slide. SVG stays sharp at any size. Neither needs a font.")
        ],
    ]


def failure(reason: str) -> Element:
    return p(".notice.error", role="alert")[reason]
