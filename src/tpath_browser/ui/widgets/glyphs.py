"""Small line icons."""

from markupsafe import Markup

SHAPES = {
    "next": "m6 3 5 5-5 5",
    "previous": "m10 3-5 5 5 5",
    "magnifier": "M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0m-1.2 3.3L14 14",
    "down": "m4 6 4 4 4-4",
    "close": "m4 4 8 8m0-8-8 8",
    "undo": "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H6",
    "download": "M8 2v8M5 7l3 3 3-3M3 13.5h10",
    "play": "M5 3v10l8-5z",
    "pause": "M5.5 3v10m5-10v10",
    "theme": "M8 2a6 6 0 0 0 0 12A6 6 0 0 0 8 2v12m0-9h5M8 8h6m-6 3h5",
}
FOLLOW_THE_TEXT = ("next", "previous", "undo", "play")  # mirrored in right-to-left pages


def glyph(name: str) -> Markup:
    classes = "glyph follows-text" if name in FOLLOW_THE_TEXT else "glyph"
    path = f'<path d="{SHAPES[name]}"/>'
    return Markup(f'<svg class="{classes}" viewBox="0 0 16 16" aria-hidden="true">{path}</svg>')
