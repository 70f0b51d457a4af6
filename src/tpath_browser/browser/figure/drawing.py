"""Walks a laid-out element and draws what the browser shows of it."""

import js
from pyodide.ffi import JsProxy

from tpath_browser.browser.figure import boxes, graphics, raster
from tpath_browser.browser.figure.geometry import lengths, pixels
from tpath_browser.browser.figure.sheet import Box, Rest, Sheet, image, paint, tag
from tpath_browser.browser.figure.text import draw_text

TEXT_NODE, ELEMENT_NODE = 3, 1
SVG = "http://www.w3.org/2000/svg"
NOT_PAINTED = ("defs", "title", "desc", "style", "linearGradient", "clipPath", "marker")


async def as_svg(element: JsProxy, title: str, rest: Rest) -> str:
    sheet = Sheet(rest)
    await _take_transforms(element, rest)
    content = await _draw(sheet, element, js.getComputedStyle(element))
    return sheet.document(Box.of(element.getBoundingClientRect()), title, content)


async def _draw(sheet: Sheet, element: JsProxy, style: JsProxy) -> str:
    await sheet.rest()
    display = style.display
    if display == "contents":
        return await _children(sheet, element, style)
    for_readers_only = style.clipPath == "inset(50%)"
    opacity = float(style.opacity)
    if display == "none" or for_readers_only or not opacity or element.localName in NOT_PAINTED:
        return ""
    transform = None
    if element.namespaceURI == SVG and element.ownerSVGElement:
        drawn = await _graphic(sheet, element, style)
    else:
        transform = _transform(element)
        drawn = await _boxed(sheet, element, style)
    if drawn and (transform or opacity < 1):
        return tag("g", drawn, transform=transform, opacity=opacity if opacity < 1 else None)
    return drawn


async def _boxed(sheet: Sheet, element: JsProxy, style: JsProxy) -> str:
    content = await _children(sheet, element, style)
    if style.visibility != "visible":
        return content
    parts = [Box.of(rect) for rect in element.getClientRects()]  # an inline has one for each line
    if not parts:
        return content
    box = parts[0]
    if element.localName in ("input", "progress", "meter"):
        return _control(element, box, style)
    content += _own_marks(element, box, style)
    if content and style.overflow != "visible" and style.display != "inline":
        margin = pixels(getattr(style, "overflowClipMargin", ""))
        cut = sheet.define("clipPath", boxes.rounded(box, boxes.radii(box, style), margin))
        content = tag("g", content, clip_path=cut)
    behind = "".join(boxes.behind(sheet, part, style) for part in parts)
    drawn = behind + content + boxes.outline(box, style)
    shape = boxes.cut_out(sheet, box, style.clipPath)
    return tag("g", drawn, clip_path=shape) if shape else drawn


async def _graphic(sheet: Sheet, element: JsProxy, style: JsProxy) -> str:
    if element.localName in graphics.GEOMETRY:
        return graphics.draw_shape(element, style) if style.visibility == "visible" else ""
    return await _children(sheet, element, style)


async def _children(sheet: Sheet, element: JsProxy, style: JsProxy) -> str:
    """In the order of painting among siblings: positioned ones come last, by their z-index."""
    layers = []
    closed = element.localName == "details" and not element.open
    for node in element.childNodes:
        if closed and node.nodeName != "SUMMARY":
            continue
        if node.nodeType == ELEMENT_NODE:
            own = js.getComputedStyle(node)
            layers.append(
                ((pixels(own.zIndex), own.position != "static"), await _draw(sheet, node, own))
            )
        elif node.nodeType == TEXT_NODE and node.data.strip() and style.visibility == "visible":
            if element.namespaceURI == SVG:
                drawn = draw_text(sheet, node, style, style.fill, graphics.zoom(element))
            else:
                drawn = draw_text(sheet, node, style, style.color)
            layers.append(((0, False), drawn))
    return "".join(drawn for _, drawn in sorted(layers, key=lambda layer: layer[0]))


async def _take_transforms(root: JsProxy, rest: Rest) -> None:
    """Moves them from the elements to the figure, so that all measures level after one layout."""
    moved = []
    for element in root.querySelectorAll(":not(svg *, math *)"):
        await rest()
        style = js.getComputedStyle(element)
        given = (style.translate, style.rotate, style.scale, style.transform)
        if set(given) != {"none"} and style.display != "inline":
            moved.append((element, "|".join([*given, style.transformOrigin])))
    for element, given_text in moved:
        element.setAttribute("data-transform", given_text)
        # Not "none", which could change what its positioned children are placed against.
        element.style.cssText += ";translate:none;rotate:none;scale:none;transform:translate(0)"


def _transform(element: JsProxy) -> str | None:
    if not (given := element.getAttribute("data-transform")):
        return None
    *parts, origin = given.split("|")
    move, turn, scale, matrix = (None if part == "none" else part for part in parts)
    origin_x, origin_y, *_ = map(pixels, origin.split())
    box = Box.of(element.getBoundingClientRect())
    x, y = box.x + origin_x, box.y + origin_y
    across, down = [*lengths(move or "0"), "0"][:2]
    return (
        f"translate({x + pixels(across, box.width):.2f} {y + pixels(down, box.height):.2f}) "
        f"rotate({pixels(turn or '0')}) scale({scale or 1}) {matrix or ''} "
        f"translate({-x:.2f} {-y:.2f})"
    )


def _own_marks(element: JsProxy, box: Box, style: JsProxy) -> str:
    """What the browser paints for an element beyond its box and its children."""
    name = element.localName
    if name == "img":
        return image(box, raster.enlarged(element, box))
    if name == "mfrac":
        above, below = (Box.of(part.getBoundingClientRect()) for part in element.children)
        y = (above.bottom + below.y) / 2
        return tag("path", d=f"M{box.x + 1:.2f} {y:.2f}H{box.right - 1:.2f}", **_pen(style))
    if name == "msqrt":
        x = element.firstElementChild.getBoundingClientRect().x
        step, y = (x - box.x) / 4, box.y + 1
        hook = (box.x, y + 0.6 * box.height, box.x + step, y + 0.5 * box.height)
        points = (*hook, box.x + 2 * step, box.bottom, x, y, box.right, y)
        return boxes.polygon(points, "polyline", **_pen(style))
    return ""


def _pen(style: JsProxy) -> dict[str, object]:
    return boxes.stroke(style.color, 1)


def _control(element: JsProxy, box: Box, style: JsProxy) -> str:
    ink = paint("fill", style.color)
    low, high = float(getattr(element, "min", 0) or 0), float(element.max or 100)
    share = (float(element.value) - low) / (high - low or 1)
    track = Box(box.x, box.y + box.height / 2 - 1, box.width, 2)
    x = box.x + 9 + (box.width - 18) * (1 - share if style.direction == "rtl" else share)
    thumb = tag(
        "circle", cx=x, cy=track.y + 1, r=8, **boxes.stroke(style.color, 2) | {"fill": "#fff"}
    )
    return boxes.rounded(track, [1] * 4, opacity=0.6, **ink) + thumb
