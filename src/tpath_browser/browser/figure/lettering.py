"""Turns text into outlines with HarfBuzz, so that a figure needs no font and no text layout."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tpath_browser.browser.text_units import dom_length

FOLDER = Path("/lettering")  # where build/runtime/harfbuzz.py's zip is unpacked
_ARABIC = "\u0621-\u065f\u066e-\u06d3\u06d5-\u06ef\u0750-\u077f\ufb50-\ufdff\ufe70-\ufefc"
_MARK = "[\u0300-\u036f\u064b-\u065f\ufe0f\U0001f3fb-\U0001f3ff]"
# Each match runs in one direction, so the browser can say where it is, bidi ordering included.
_RUN = re.compile(
    f"(?P<arabic>\u200d?[{_ARABIC}][{_ARABIC}\u200c\u200d]*)"
    f"|(?:[A-Za-z]{_MARK}*)+|[0-9]+(?:[.,][0-9]+)*"
    "|[\u0400-\u05ff\u0780-\u1fff]+"  # other scripts that are shaped a word at a time
    f"|\\S(?:{_MARK}|\u200d[\u2600-\u27bf\U0001f000-\U0001faff])*"
)


class GlyphRun(NamedTuple):
    text: str
    start: int  # in UTF-16 units, as the DOM counts
    arabic: bool


class Glyph(NamedTuple):
    """Lengths are thousandths of the font size, with y upwards."""

    name: str
    outline: str
    x: int
    y: int


class Shaped(NamedTuple):
    glyphs: list[Glyph]
    width: int


def runs(text: str) -> Iterator[GlyphRun]:
    seen = offset = 0
    for match in _RUN.finditer(text):
        offset += dom_length(text[seen : match.start()])
        seen = match.start()
        yield GlyphRun(match[0], offset, bool(match["arabic"]))


def fonts_for(family: str, weight: int) -> tuple[str, ...]:
    """The fonts that stand for a CSS font, in the order in which they are tried."""
    cut = 600 if weight > 500 else 400
    first = "mono-400" if "Mono" in family else "math-400" if "Math" in family else f"sans-{cut}"
    return first, f"arabic-{cut}", "math-400", "symbols-400"


def shape(text: str, fonts: tuple[str, ...], *, rtl: bool) -> Shaped | None:
    """In the first of the fonts that has every glyph, if one does."""
    import uharfbuzz  # it arrives with the fonts

    for name in fonts:
        buffer = uharfbuzz.Buffer()
        buffer.add_codepoints([ord(character) for character in text])
        buffer.direction = "rtl" if rtl else "ltr"
        buffer.guess_segment_properties()
        uharfbuzz.shape(_font(name), buffer)
        ids = [info.codepoint for info in buffer.glyph_infos]
        if 0 in ids:
            continue
        glyphs, x = [], 0
        for glyph, place in zip(ids, buffer.glyph_positions, strict=True):
            if outline := _outline(name, glyph):
                glyphs.append(Glyph(f"{name}-{glyph}", outline, x + place.x_offset, place.y_offset))
            x += place.x_advance
        return Shaped(glyphs, x)
    return None


@cache
def _font(name: str) -> Any:
    import uharfbuzz

    font = uharfbuzz.Font(uharfbuzz.Face((FOLDER / "fonts" / f"{name}.ttf").read_bytes()))
    font.scale = (1000, 1000)
    return font


@cache
def _outline(font: str, glyph: int) -> str:
    pen = _Pen()
    _font(font).draw_glyph_with_pen(glyph, pen)
    return "".join(pen.steps)


class _Pen:
    """Collects SVG path data. HarfBuzz calls it by the names of fontTools' pen protocol."""

    def __init__(self) -> None:
        self.steps: list[str] = []

    def __getattr__(self, name: str) -> Any:
        letter = {"moveTo": "M", "lineTo": "L", "qCurveTo": "Q", "curveTo": "C", "closePath": "Z"}
        return lambda *points: self.steps.append(
            letter[name] + " ".join(f"{x:g} {y:g}" for x, y in points)
        )
