"""Inline SVG, with what the style sheets say of each shape written into it."""

import math
from collections.abc import Iterator

import js
from pyodide.ffi import JsProxy

from tpath_browser.browser.figure.boxes import gradient_stop
from tpath_browser.browser.figure.sheet import Box, Sheet, numbers, paint, pixels, tag

GEOMETRY = {
    "path": ("d",),
    "rect": ("x", "y", "width", "height", "rx", "ry"),
    "circle": ("cx", "cy", "r"),
    "ellipse": ("cx", "cy", "rx", "ry"),
    "line": ("x1", "y1", "x2", "y2"),
    "polyline": ("points",),
    "polygon": ("points",),
}
MOST_SAMPLES = 400  # along a line that has to be redrawn point by point


def zoom(element: JsProxy) -> float:
    matrix = element.getScreenCTM()
    return math.hypot(matrix.c, matrix.d)


def draw_shape(sheet: Sheet, element: JsProxy, style: JsProxy) -> str:
    name, m = element.localName, element.getScreenCTM()
    geometry = {key: _value(element, key) for key in GEOMETRY[name]}
    geometry["transform"] = f"matrix({m.a:.5f} {m.b:.5f} {m.c:.5f} {m.d:.5f} {m.e:.2f} {m.f:.2f})"
    fill = _paint(sheet, "fill", style.fill, style.fillOpacity)
    if style.stroke == "none":
        return tag(name, **geometry, **fill)
    line = _paint(sheet, "stroke", style.stroke, style.strokeOpacity) | {
        "stroke_width": pixels(style.strokeWidth),
        "stroke_linecap": style.strokeLinecap,
        "stroke_linejoin": style.strokeLinejoin,
        "stroke_dasharray": " ".join(map(str, numbers(style.strokeDasharray))) or None,
    }
    if style.vectorEffect != "non-scaling-stroke":
        return tag(name, **geometry, **fill, **line)
    # Few programs know that effect, so the line is drawn again in the page's own units.
    return tag(name, **geometry, **fill) + tag("path", d=_traced(element, m), fill="none", **line)


def picture_box(element: JsProxy) -> tuple[Box, str]:
    """An <image>'s own box, and the transform that puts it on the page."""
    m = element.getScreenCTM()
    return Box.of(element.getBBox()), f"matrix({m.a} {m.b} {m.c} {m.d} {m.e} {m.f})"


def _value(element: JsProxy, key: str) -> object:
    """A length is resolved, since a percentage would be of another viewport in the figure."""
    if not element.hasAttribute(key):
        return None
    return (
        element.getAttribute(key) if key in ("d", "points") else getattr(element, key).baseVal.value
    )


def _traced(element: JsProxy, m: JsProxy) -> str:
    """The shape's outline on the page, as short straight steps."""
    a, b, c, d, e, f = m.a, m.b, m.c, m.d, m.e, m.f
    steps = []
    for line in _lines(element):
        length = line.getTotalLength()
        on_page = length * max(math.hypot(a, b), math.hypot(c, d))
        samples = min(MOST_SAMPLES, math.ceil(on_page / 2) or 1)
        last = None
        for sample in range(samples + 1):
            point = line.getPointAtLength(length * sample / samples)
            x, y = point.x, point.y
            jumped = last is None or math.dist(last, (x, y)) > 1.1 * length / samples
            steps.append(f"{'M' if jumped else 'L'}{a * x + c * y + e:.1f} {b * x + d * y + f:.1f}")
            last = x, y
    return "".join(steps)


def _lines(element: JsProxy) -> Iterator[JsProxy]:
    """A path a stroke at a time, so that none is missed for being only a dot."""
    if element.localName != "path":
        yield element
        return
    line = element.cloneNode()
    for data in (element.getAttribute("d") or "").split("M")[1:]:
        line.setAttribute("d", "M" + data)
        yield line


def _paint(sheet: Sheet, role: str, css: str, opacity: str) -> dict[str, object]:
    if not css.startswith("url("):
        return paint(role, css, float(opacity))
    server = js.document.getElementById(css.rpartition("#")[2].partition('"')[0])
    if not server or server.localName != "linearGradient":
        return {role: "none"}
    styles = [(stop.offset.baseVal, js.getComputedStyle(stop)) for stop in server.children]
    stops = (gradient_stop(s.stopColor, offset, float(s.stopOpacity)) for offset, s in styles)
    place = {key: server.getAttribute(key) or None for key in (*GEOMETRY["line"], "gradientUnits")}
    return {
        role: sheet.define("linearGradient", "".join(stops), **place),
        f"{role}_opacity": opacity,
    }
