"""Cuts a checkpoint into the live model's shards."""

from collections.abc import Iterator, Mapping

import numpy as np

from tpath_browser.model.equations import join_heads
from tpath_browser.model.trace import Trace
from tpath_browser.model.weights import Arrays, Floats, Ints
from tpath_browser.sources.wire.packing import compress, pack
from tpath_browser.sources.wire.quantization import encode_piece

SHARD_BYTES = 8_000_000
PIECE_VALUES = 200_000  # decoding a piece this small stays within the processor's cache
EXACT_COLUMNS = 8


def make_shards(tensors: Mapping[str, Floats], sample: Trace, positions: int) -> Iterator[bytes]:
    """`sample` is a pass over ordinary text, which shows where rounding would hurt most."""
    shard: Arrays = {}
    size = 0
    for piece in _pieces(tensors, _exact_columns(sample), positions):
        piece_size = sum(array.nbytes for array in piece.values())
        if size + piece_size > SHARD_BYTES:
            yield pack(shard)
            shard, size = {}, 0
        shard |= piece
        size += piece_size
    yield pack(shard)


def _pieces(
    tensors: Mapping[str, Floats], exact: Mapping[str, Ints], positions: int
) -> Iterator[Arrays]:
    """Positions, biases and LayerNorms have no `exact` columns, and stay float32 altogether."""
    # A matrix is held twice for a moment, so the largest comes first, while there is room.
    for name, whole in sorted(tensors.items(), key=lambda item: -item[1].size):
        tensor = whole[:positions] if name == "wpe.weight" else whole
        step = max(1, PIECE_VALUES // tensor[0].size)
        for start in range(0, len(tensor), step):
            yield encode_piece(name, tensor, slice(start, start + step), exact.get(name))


def _exact_columns(sample: Trace) -> dict[str, Ints]:
    """A few inputs of each matrix are huge, and would magnify any rounding of their columns."""
    inputs = {"wte.weight": sample.ln_final}
    for index, block in enumerate(sample.blocks):
        inputs |= {
            f"h.{index}.attn.c_attn.weight": block.ln1,
            f"h.{index}.attn.c_proj.weight": join_heads(block.z),
            f"h.{index}.mlp.c_fc.weight": block.ln2,
            f"h.{index}.mlp.c_proj.weight": block.mlp_post,
        }
    # The first token is unlike all others, and would decide alone.
    sizes = {name: np.square(values[1:]).mean(axis=0) for name, values in inputs.items()}
    return {name: np.sort(np.argsort(size)[-EXACT_COLUMNS:]) for name, size in sizes.items()}


def small_weights(tensors: Mapping[str, Floats]) -> bytes:
    """A small model in one file, exactly: in float16 where that loses nothing."""
    with np.errstate(over="ignore"):
        halves = {name: tensor.astype(np.float16) for name, tensor in tensors.items()}
    return compress(
        {n: halves[n] if np.array_equal(halves[n], t) else t for n, t in tensors.items()}
    )
