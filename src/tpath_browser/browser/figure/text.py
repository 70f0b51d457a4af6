"""A text node as outlines, each word where the browser put it."""

import unicodedata
from collections.abc import Iterator

import js
from pyodide.ffi import JsProxy

from tpath_browser.browser.figure import raster
from tpath_browser.browser.figure.geometry import pixels
from tpath_browser.browser.figure.lettering import (
    GlyphRun,
    Shaped,
    fonts_for,
    runs,
    shape,
)
from tpath_browser.browser.figure.sheet import Box, Sheet, image, paint, tag
from tpath_browser.browser.text_units import dom_length

TOUCHING = 0.6  # pixels between two characters that are neighbours
TALLER_FAMILY = '"IBM Plex Sans Arabic"'
HALO = 260  # thousandths of the font size
MOST_STRETCH = 0.15  # of a word, to match the width that the browser gave it


def draw_text(sheet: Sheet, node: JsProxy, style: JsProxy, colour: str, zoom: float = 1) -> str:
    size, weight, family = pixels(style.fontSize) * zoom, int(style.fontWeight), style.fontFamily
    font, fonts = f"{weight} {size}px {family}", fonts_for(family, weight)
    upright, case = style.writingMode.startswith("horizontal"), style.textTransform
    slant = "" if style.fontStyle == "normal" else " skewX(12)"
    struck, shapes = "line-through" in style.textDecorationLine, []
    for run, box in _placed(node, upright):
        turn = None
        if not upright:  # drawn level, then turned about its corner
            box = Box(box.right, box.y, box.height, box.width)
            turn = f"rotate(90 {box.x:.2f} {box.y:.2f})"
        text = _in_case(run.text, case, node.data)
        baseline = raster.baseline(box, (font, f"{weight} {size}px {TALLER_FAMILY}"))
        mirrored = unicodedata.mirrored(text[0]) and _reads_leftwards(node, run, box, style)
        if shaped := shape(text, fonts, rtl=run.arabic or bool(mirrored)):
            drawn = _glyphs(sheet, shaped, box, baseline, size, slant)
        else:
            drawn = image(box, raster.lettered(text, font, colour, box, baseline))
        if struck:
            drawn += tag("rect", **box._replace(y=baseline - 0.3 * size, height=1)._asdict())
        shapes.append(tag("g", drawn, transform=turn) if turn else drawn)
    words = "".join(shapes)
    if words and (shadow := style.textShadow) != "none":  # a halo, which keeps it clear of ribbons
        halo = paint("stroke", shadow[: shadow.index(")") + 1], 0.85)
        words = tag("g", words, stroke_width=HALO, stroke_linejoin="round", **halo) + words
    return tag("g", words, **paint("fill", colour)) if words else ""


def _glyphs(
    sheet: Sheet, shaped: Shaped, box: Box, baseline: float, size: float, slant: str
) -> str:
    scale = size / 1000
    fit = box.width / (shaped.width * scale) if shaped.width else 1
    across = scale * min(max(fit, 1 - MOST_STRETCH), 1 + MOST_STRETCH)
    x = box.x + (box.width - shaped.width * across) / 2
    uses = []
    for glyph in shaped.glyphs:
        if glyph.name not in sheet.definitions:
            sheet.definitions[glyph.name] = tag("path", id=glyph.name, d=glyph.outline)
        uses.append(f'<use xlink:href="#{glyph.name}" x="{glyph.x}" y="{glyph.y}"/>')
    place = f"matrix({across:.5f} 0 0 {-scale:.5f} {x:.2f} {baseline:.2f}){slant}"
    return tag("g", "".join(uses), transform=place)


def _boxes(node: JsProxy, start: int, stop: int) -> list[Box]:
    stretch = js.document.createRange()
    stretch.setStart(node, start)
    stretch.setEnd(node, stop)
    return [box for box in map(Box.of, stretch.getClientRects()) if box.width and box.height]


def _placed(node: JsProxy, upright: bool) -> Iterator[tuple[GlyphRun, Box]]:
    """Each run with its box. One that is broken over lines comes a line at a time."""
    for run in runs(node.data):
        while run.text:
            for length in range(len(run.text), 0, -1):
                part = run._replace(text=run.text[:length])
                boxes = _boxes(node, run.start, run.start + dom_length(part.text))
                if not upright or len({round(box.y) for box in boxes}) <= 1:
                    break
            if boxes:
                x, y = min(box.x for box in boxes), min(box.y for box in boxes)
                right, bottom = max(box.right for box in boxes), max(box.bottom for box in boxes)
                yield part, Box(x, y, right - x, bottom - y)
            run = run._replace(text=run.text[length:], start=run.start + dom_length(part.text))


def _reads_leftwards(node: JsProxy, run: GlyphRun, box: Box, style: JsProxy) -> bool:
    """Whether a bracket or a sign is mirrored. The DOM tells only by where its neighbours are."""
    for step in (1, -1):
        at = run.start + step
        for other in _boxes(node, at, at + 1) if 0 <= at < node.length else ():
            if abs(other.right - box.x) < TOUCHING:
                return step == 1
            if abs(other.x - box.right) < TOUCHING:
                return step == -1
    return bool(style.direction == "rtl")


def _in_case(text: str, case: str, whole: str) -> str:
    if case == "math-auto" and len(whole.strip()) == 1:  # a variable in a formula is italic
        name = unicodedata.name(text[0], "").removeprefix("LATIN ").removeprefix("GREEK ")
        try:
            return unicodedata.lookup("MATHEMATICAL ITALIC " + name.replace("LETTER ", ""))
        except KeyError:
            return "ℎ" if text == "h" else text
    return text.upper() if case == "uppercase" else text
