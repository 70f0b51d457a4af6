"""What takes a canvas: measuring a font, enlarging a picture, and making a PNG."""

import asyncio
import math
from collections.abc import Iterable
from functools import cache

import js
from pyodide.ffi import JsProxy, create_once_callable

from tpath_browser.browser.figure.sheet import Box

SHARPNESS = 3  # pixels for each CSS pixel
MOST_PIXELS = 16_000_000  # of a canvas, on an iPhone
LONGEST_SIDE = 16_000


def _context(width: float, height: float) -> JsProxy:
    canvas = js.document.createElement("canvas")
    canvas.width, canvas.height = max(1, round(width)), max(1, round(height))
    return canvas.getContext("2d")


@cache
def _metrics(font: str) -> tuple[float, float]:
    context = _context(1, 1)
    context.font = font
    metrics = context.measureText("x")
    return metrics.fontBoundingBoxAscent, metrics.fontBoundingBoxDescent


def baseline(box: Box, fonts: Iterable[str]) -> float:
    """Browsers differ in which of the fonts gives a line of text its box, so the height decides."""
    above, below = min(map(_metrics, fonts), key=lambda pair: abs(sum(pair) - box.height))
    return box.y + box.height * above / (above + below or 1)


def enlarged(picture: JsProxy, box: Box) -> str:
    """Other programs would blur a picture of one pixel a value, so it gets its cells here."""
    width, height = picture.naturalWidth or 1, picture.naturalHeight or 1
    across, down = math.ceil(2 * box.width / width), math.ceil(2 * box.height / height)
    context = _context(width * across, height * down)
    context.imageSmoothingEnabled = False
    context.drawImage(picture, 0, 0, width * across, height * down)
    return str(context.canvas.toDataURL())


def lettered(text: str, font: str, colour: str, box: Box, base: float) -> str:
    """A picture of text that none of the page's fonts has, such as an emoji."""
    scale = 2 * SHARPNESS
    context = _context(box.width * scale, box.height * scale)
    context.scale(scale, scale)
    context.font, context.fillStyle, context.textAlign = font, colour, "left"
    context.fillText(text, 0, base - box.y)
    return str(context.canvas.toDataURL())


async def as_png(picture: JsProxy) -> bytes:
    await picture.decode()
    width, height = picture.naturalWidth, picture.naturalHeight
    scale = min(SHARPNESS, math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / height)
    context = _context(width * scale, height * scale)
    context.drawImage(picture, 0, 0, context.canvas.width, context.canvas.height)
    encoded = asyncio.get_running_loop().create_future()
    context.canvas.toBlob(create_once_callable(encoded.set_result))
    if not (blob := await encoded):
        raise MemoryError
    return bytes((await blob.arrayBuffer()).to_bytes())
