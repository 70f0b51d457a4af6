"""Named arrays as bytes: the form of shards, recordings and the worker's messages."""

import json
import math
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tpath_browser.model.weights import Arrays

ALIGNMENT = 8
AS_PACKED, IN_TWO_HALVES = b"1", b"2"


def pack(arrays: Mapping[str, NDArray[Any]]) -> bytes:
    """The length of a JSON list of names, types and shapes; the list; each array's bytes."""
    header = json.dumps([[name, a.dtype.str, a.shape] for name, a in arrays.items()]).encode()
    parts = [len(header).to_bytes(ALIGNMENT, "little"), header]
    parts += [array.tobytes() for array in arrays.values()]
    return b"".join(piece for part in parts for piece in (part, bytes(-len(part) % ALIGNMENT)))


def unpack(data: bytes) -> Arrays:
    """The arrays, as views of `data`."""
    offset = ALIGNMENT + int.from_bytes(data[:ALIGNMENT], "little")
    arrays = {}
    for name, dtype, shape in json.loads(bytes(data[ALIGNMENT:offset])):
        offset += -offset % ALIGNMENT
        arrays[name] = np.frombuffer(data, dtype, math.prod(shape), offset).reshape(shape)
        offset += arrays[name].nbytes
    return arrays


def compress(arrays: Mapping[str, NDArray[Any]]) -> bytes:
    """Pack and deflate. Floats go as odd and even bytes apart, since a high byte varies little."""
    data = pack(arrays)
    if not any(array.dtype.kind == "f" for array in arrays.values()):
        return zlib.compress(AS_PACKED + data)
    data = IN_TWO_HALVES + np.frombuffer(data, np.uint8).reshape(-1, 2).T.tobytes()
    packer = zlib.compressobj(strategy=zlib.Z_RLE)  # to look for repeats would only hinder
    return packer.compress(data) + packer.flush()


def decompress(compressed: bytes) -> Arrays:
    data = zlib.decompress(compressed)
    if data.startswith(AS_PACKED):
        return unpack(data[1:])
    even, odd = np.frombuffer(data, np.uint8, offset=1).reshape(2, -1)
    return unpack((odd.astype("<u2") << 8 | even).tobytes())
