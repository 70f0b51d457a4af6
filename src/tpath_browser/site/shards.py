"""Cuts a checkpoint into the live model's shards."""

from collections.abc import Iterator, Mapping

import numpy as np

from tpath_browser.compute.packing import Arrays, pack
from tpath_browser.compute.quantization import encode_piece
from tpath_browser.compute.weights import Floats, Ints
from tpath_browser.state import MAX_TOKENS

SHARD_BYTES = 8_000_000
PIECE_VALUES = 200_000  # decoding a piece this small stays within the processor's cache
EXACT_COLUMNS = 8


def make_shards(tensors: Mapping[str, Floats]) -> Iterator[bytes]:
    shard: Arrays = {}
    size = 0
    for piece in _pieces(tensors):
        piece_size = sum(array.nbytes for array in piece.values())
        if size + piece_size > SHARD_BYTES:
            yield pack(shard)
            shard, size = {}, 0
        shard |= piece
        size += piece_size
    yield pack(shard)


def _pieces(tensors: Mapping[str, Floats]) -> Iterator[Arrays]:
    for name, whole in tensors.items():
        tensor = whole[:MAX_TOKENS] if name == "wpe.weight" else whole
        step, exact = max(1, PIECE_VALUES // tensor[0].size), _exact_columns(name, tensors)
        for start in range(0, len(tensor), step):
            yield encode_piece(name, tensor, slice(start, start + step), exact)


def _exact_columns(name: str, tensors: Mapping[str, Floats]) -> Ints | None:
    """None for what stays float32 altogether: positions, biases and LayerNorms."""
    if name == "wte.weight":
        # The final LayerNorm magnifies these few columns, and with them nearly all rounding error.
        return np.sort(np.argsort(-np.abs(tensors["ln_f.weight"]), kind="stable")[:EXACT_COLUMNS])
    return np.array([], int) if name.startswith("h.") and tensors[name].ndim == 2 else None
