"""A trace as named arrays and back, for a recorded example or on its way from the worker."""

from collections.abc import Sequence

import numpy as np

from tpath_browser.model.edits import NOTHING_OFF, Off, heads_on
from tpath_browser.model.trace import BlockTrace, Embedding, Trace
from tpath_browser.model.weights import Arrays, Config, Floats, Norm

TRACE_FILE = "trace.bin"
BLOCK_ARRAYS = ("qkv", "attn_out", "mlp_pre", "mlp_out")  # resid_pre follows from the block before


def embedding_arrays(trace: Trace) -> Arrays:
    return {
        "tokens": trace.embedding.tokens,
        "positions": trace.embedding.positions,
        "norm_final": _stacked(trace.norm_final),
    }


def block_arrays(block: BlockTrace, index: int) -> Arrays:
    arrays = {name: getattr(block, name) for name in BLOCK_ARRAYS}
    arrays |= {"norm1": _stacked(block.norm1), "norm2": _stacked(block.norm2)}
    return {f"{index}.{name}": array for name, array in arrays.items()}


def record(trace: Trace) -> Arrays:
    """A whole trace in float16, which keeps three digits at half the size."""
    arrays = embedding_arrays(trace)
    for index, block in enumerate(trace.blocks):
        arrays |= block_arrays(block, index)
    return {name: array.astype(np.float16) for name, array in arrays.items()}


def begin_trace(
    config: Config, ids: Sequence[int], arrays: Arrays, off: Off = NOTHING_OFF
) -> Trace:
    embedding = Embedding(_floats(arrays["tokens"]), _floats(arrays["positions"]))
    return Trace(config, tuple(ids), embedding, (), _norm(arrays["norm_final"], config), off)


def extend_trace(trace: Trace, arrays: Arrays, past: BlockTrace | None = None) -> Trace:
    """Add the next block, whose first tokens are in `past` and whose others are in `arrays`."""
    index, config = len(trace.blocks), trace.config
    block = BlockTrace(
        resid_pre=trace.stream[len(past or ()) :],
        norm1=_norm(arrays[f"{index}.norm1"], config),
        norm2=_norm(arrays[f"{index}.norm2"], config),
        heads_on=heads_on(trace.off, index, config.heads),
        **{name: _floats(arrays[f"{index}.{name}"]) for name in BLOCK_ARRAYS},
    )
    return trace.with_block(block.after(past) if len(block) or not past else past)


def replay(config: Config, ids: Sequence[int], arrays: Arrays) -> Trace:
    trace = begin_trace(config, ids, arrays)
    while not trace.complete:
        trace = extend_trace(trace, arrays)
    return trace


def _floats(array: Floats) -> Floats:
    return array.astype(np.float32, copy=False)


def _stacked(norm: Norm) -> Floats:
    return np.stack([norm.gain, norm.bias])


def _norm(stacked: Floats, config: Config) -> Norm:
    gain, bias = stacked.astype(np.float32)
    return Norm(gain, bias, config.epsilon)
