"""The background, border and outline of an HTML element."""

import math
import re
from collections.abc import Iterable
from itertools import cycle

from pyodide.ffi import JsProxy

from tpath_browser.browser.figure.geometry import lengths, pixels
from tpath_browser.browser.figure.sheet import Box, Sheet, colour, paint, tag

_COLOUR = r"[a-z]+\([^()]*\)"
_STOP = re.compile(rf"({_COLOUR})((?: -?[\d.]+(?:%|px))*)")
_SIDES = {"to top": 0, "to right": 90, "to bottom": 180, "to left": 270}
_SHADOW = re.compile(rf"({_COLOUR}) (\S+) (\S+) 0px ([^ ,]+)( inset)?")


def radii(box: Box, style: JsProxy) -> list[float]:
    """Clockwise from the top left."""
    if style.borderRadius == "0px":
        return [0.0] * 4
    corners = ("TopLeft", "TopRight", "BottomRight", "BottomLeft")
    side = min(box.width, box.height)
    return [min(pixels(getattr(style, f"border{c}Radius"), side), side / 2) for c in corners]


def rounded(box: Box, corners: list[float], grow: float = 0, /, **attributes: object) -> str:
    box = box.grown(grow)
    if box.width <= 0 or box.height <= 0:
        return ""
    a, b, c, d = (round(max(0, r + grow), 2) if r else 0 for r in corners)
    if a == b == c == d:
        return tag("rect", **box._asdict(), rx=a or None, **attributes)
    path = (
        f"M{box.x + a:.2f} {box.y:.2f}H{box.right - b:.2f}a{b} {b} 0 0 1 {b} {b}"
        f"V{box.bottom - c:.2f}a{c} {c} 0 0 1 {-c} {c}H{box.x + d:.2f}a{d} {d} 0 0 1 {-d} {-d}"
        f"V{box.y + a:.2f}a{a} {a} 0 0 1 {a} {-a}Z"
    )
    return tag("path", d=path, **attributes)


def stroke(css: str, width: float, kind: str = "solid") -> dict[str, object]:
    dashes = {"dashed": f"{3 * width:g} {2 * width:g}", "dotted": f"{width:g} {width:g}"}
    line = {"fill": "none", "stroke_width": width, "stroke_dasharray": dashes.get(kind)}
    return line | paint("stroke", css)


def behind(sheet: Sheet, box: Box, style: JsProxy) -> str:
    """All that is painted before the element's content."""
    fill, picture, shadow = style.backgroundColor, style.backgroundImage, style.boxShadow
    bordered = style.borderWidth != "0px"
    if not (colour(fill)[1] or bordered or picture != "none" or shadow != "none"):
        return ""
    corners, shapes = radii(box, style), []
    shadows = _SHADOW.findall(shadow)[::-1]  # only sharp ones, which serve as rings and stacks
    for css, x, y, spread, inset in shadows:
        if not inset:
            moved = box._replace(x=box.x + pixels(x), y=box.y + pixels(y))
            shapes.append(rounded(moved, corners, pixels(spread), **paint("fill", css)))
    if colour(fill)[1]:
        shapes.append(rounded(box, corners, **paint("fill", fill)))
    if picture.startswith(("linear-gradient", "repeating-linear-gradient")):
        tile = _tile(box, style)
        shapes.append(rounded(tile, corners, fill=_gradient(sheet, tile, picture)))
    for css, x, _, spread, inset in shadows:
        if inset and (width := pixels(x)):  # a rule down one side
            rule = box._replace(x=box.x if width > 0 else box.right + width, width=abs(width))
            shapes.append(tag("rect", **rule._asdict(), **paint("fill", css)))
        if inset and pixels(spread):
            shapes.append(rounded(box, corners, -pixels(spread) / 2, **stroke(css, pixels(spread))))
    return "".join(shapes) + (_border(sheet, box, corners, style) if bordered else "")


def polygon(points: Iterable[float], name: str = "polygon", /, **attributes: object) -> str:
    return tag(name, points=" ".join(f"{number:.2f}" for number in points), **attributes)


def cut_out(sheet: Sheet, box: Box, css: str) -> str | None:
    """The reference to a `clip-path` that is a polygon."""
    if not css.startswith("polygon("):
        return None
    given = lengths(css.removeprefix("polygon(").removesuffix(")"))
    axes = cycle([(box.x, box.width), (box.y, box.height)])
    points = (start + pixels(n, size) for n, (start, size) in zip(given, axes, strict=False))
    return sheet.define("clipPath", polygon(points))


def outline(box: Box, style: JsProxy) -> str:
    if style.outlineStyle == "none":
        return ""
    width = pixels(style.outlineWidth)
    line = stroke(style.outlineColor, width, style.outlineStyle)
    return rounded(box, radii(box, style), pixels(style.outlineOffset) + width / 2, **line)


def _border(sheet: Sheet, box: Box, corners: list[float], style: JsProxy) -> str:
    sides = [
        tuple(getattr(style, f"border{side}{part}") for part in ("Color", "Width", "Style"))
        for side in ("Top", "Right", "Bottom", "Left")
    ]
    points = [(box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom)]
    shapes = []
    for number, (css, length, kind) in enumerate(sides):
        width = pixels(length)
        if not (width and colour(css)[1]):
            continue
        line = stroke(css, width, kind)
        if len(set(sides)) == 1:
            return rounded(box, corners, -width / 2, **line)
        (x1, y1), (x2, y2) = points[number], points[(number + 1) % 4]
        dx, dy = ((0, 1), (-1, 0), (0, -1), (1, 0))[number]  # inwards
        if any(corners):  # the whole frame, cut to this side's share of it
            reach = max(*corners, width)
            inner = (x2 + dx * reach, y2 + dy * reach, x1 + dx * reach, y1 + dy * reach)
            cut = sheet.define("clipPath", polygon((x1, y1, x2, y2, *inner)))
            shapes.append(rounded(box, corners, -width / 2, clip_path=cut, **line))
        else:
            x, y = dx * width / 2, dy * width / 2
            shapes.append(tag("line", x1=x1 + x, y1=y1 + y, x2=x2 + x, y2=y2 + y, **line))
    return "".join(shapes)


def _tile(box: Box, style: JsProxy) -> Box:
    """The part of the box that its background covers. A bar's length may be set this way."""
    if style.backgroundRepeat != "no-repeat":
        return box
    across, down = [*lengths(style.backgroundSize.replace("auto", "100%")), "100%"][:2]
    width, height = pixels(across, box.width), pixels(down, box.height)
    x = box.x + pixels(style.backgroundPositionX, box.width - width)
    return Box(x, box.y + pixels(style.backgroundPositionY, box.height - height), width, height)


def _gradient(sheet: Sheet, box: Box, css: str) -> str:
    kind, _, arguments = css.partition("(")
    first = arguments.partition(",")[0]
    angle = math.radians(pixels(first) if first.endswith("deg") else _SIDES.get(first, 180))
    dx, dy = math.sin(angle), -math.cos(angle)
    length = abs(box.width * dx) + abs(box.height * dy) or 1
    given = _STOP.findall(arguments.partition("gradient(")[0])
    stops = [
        (shade, pixels(place, length))
        for number, (shade, places) in enumerate(given)
        for place in places.split() or [f"{100 * number / max(1, len(given) - 1)}%"]
    ]
    repeats = kind.startswith("repeating")
    span = (stops[-1][1] if repeats else length) or 1
    x, y = box.x + (box.width - dx * length) / 2, box.y + (box.height - dy * length) / 2
    return sheet.define(
        "linearGradient",
        "".join(gradient_stop(shade, at / span) for shade, at in stops),
        gradientUnits="userSpaceOnUse",
        spreadMethod="repeat" if repeats else None,
        x1=x,
        y1=y,
        x2=x + dx * span,
        y2=y + dy * span,
    )


def gradient_stop(css: str, offset: float, opacity: float = 1) -> str:
    shade, own = colour(css)
    return tag("stop", offset=offset, stop_color=shade, stop_opacity=own * opacity)
