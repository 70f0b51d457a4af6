"""Inline SVG, with what the style sheets say of each shape written into it."""

import math

from pyodide.ffi import JsProxy

from tpath_browser.browser.figure.geometry import numbers, pixels, transformed
from tpath_browser.browser.figure.sheet import paint, tag

GEOMETRY = {
    "path": ("d",),
    "rect": ("x", "y", "width", "height", "rx", "ry"),
    "circle": ("cx", "cy", "r"),
    "ellipse": ("cx", "cy", "rx", "ry"),
    "line": ("x1", "y1", "x2", "y2"),
    "polyline": ("points",),
    "polygon": ("points",),
}


def zoom(element: JsProxy) -> float:
    matrix = element.getScreenCTM()
    return math.hypot(matrix.c, matrix.d)


def draw_shape(element: JsProxy, style: JsProxy) -> str:
    name, m = element.localName, element.getScreenCTM()
    geometry = {key: _value(element, key) for key in GEOMETRY[name]}
    geometry["transform"] = f"matrix({m.a:.5f} {m.b:.5f} {m.c:.5f} {m.d:.5f} {m.e:.2f} {m.f:.2f})"
    fill = paint("fill", style.fill, float(style.fillOpacity))
    if style.stroke == "none":
        return tag(name, **geometry, **fill)
    line = paint("stroke", style.stroke, float(style.strokeOpacity)) | {
        "stroke_width": pixels(style.strokeWidth),
        "stroke_linecap": style.strokeLinecap,
        "stroke_linejoin": style.strokeLinejoin,
        "stroke_dasharray": " ".join(map(str, numbers(style.strokeDasharray))) or None,
    }
    if style.vectorEffect != "non-scaling-stroke":
        return tag(name, **geometry, **fill, **line)
    # Few programs know that effect, so the line is drawn again in the page's own units.
    on_page = transformed(_path_data(element), (m.a, m.b, m.c, m.d, m.e, m.f))
    if not on_page:
        return tag(name, **geometry, **fill, **line, vector_effect=style.vectorEffect)
    return tag("path", d=on_page, **fill, **line)


def _path_data(element: JsProxy) -> str:
    if element.localName == "line":
        return "M" + " ".join(str(_value(element, key) or 0) for key in GEOMETRY["line"])
    if points := element.getAttribute("points"):
        return f"M{points}" + "Z" * (element.localName == "polygon")
    return str(element.getAttribute("d") or "")


def _value(element: JsProxy, key: str) -> object:
    """A length is resolved, since a percentage would be of another viewport in the figure."""
    if not element.hasAttribute(key):
        return None
    return (
        element.getAttribute(key) if key in ("d", "points") else getattr(element, key).baseVal.value
    )
