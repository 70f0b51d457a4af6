"""Vectors and matrices as PNG images: one pixel a value is far cheaper than one element a value.

Colours fade to transparent, so that one picture suits the light and the dark theme.
"""

import base64
import struct
import zlib
from functools import cache

import numpy as np
from numpy.typing import NDArray

from tpath_browser.model.weights import Floats

COLOURS = {
    "embedding": "6b7280",
    "q": "2f6fd0",
    "k": "d0453a",
    "v": "15875c",
    "attention": "7c4ddb",
    "mlp": "c47a10",
    "stream": "566b9c",
    "negative": "2a7fd4",  # blue against orange can be told apart in all common colour blindness
    "positive": "e0701a",
}
LEVELS = 63  # palette entries from 1; entry 0 is a gap


def shaded(shares: Floats, colour: str) -> str:
    """The address of a picture of [row, column] values from 0 (clear) to 1. NaN leaves a gap."""
    return _png(shares, _palette(colour, colour, -1))


def diverging(values: Floats, limit: float) -> str:
    """The address of a picture that runs from blue at −limit to orange at +limit."""
    return _png(values / (2 * limit or 1) + 0.5, _palette("negative", "positive", 0))


@cache
def _palette(low: str, high: str, clear_at: int) -> bytes:
    steps = np.linspace(-1, 1, LEVELS)
    colours = "".join(COLOURS[low if step < 0 else high] for step in steps.tolist())
    opacity = np.rint(255 * np.abs(steps - clear_at) / (1 - clear_at)).astype(np.uint8)
    return _chunk(b"PLTE", bytes.fromhex("000000" + colours)) + _chunk(
        b"tRNS", b"\0" + opacity.tobytes()
    )


def _chunk(name: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def _png(shares: Floats, palette: bytes) -> str:
    shares = np.atleast_2d(shares)
    height, width = shares.shape
    rows: NDArray[np.uint8] = np.zeros((height, width + 1), np.uint8)  # a row starts with filter 0
    rows[:, 1:] = np.where(np.isfinite(shares), np.clip(shares, 0, 1) * (LEVELS - 1) + 1.5, 0)
    header = _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0))
    body = _chunk(b"IDAT", zlib.compress(rows.tobytes(), 1)) + _chunk(b"IEND", b"")
    png = b"\x89PNG\r\n\x1a\n" + header + palette + body
    return "data:image/png;base64," + base64.b64encode(png).decode()
