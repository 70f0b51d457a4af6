"""Traces and requests as arrays and text: for a recorded example, or to and from a worker."""

import json
from collections.abc import Sequence
from dataclasses import astuple

import numpy as np

from tpath_browser.analysis.queries import QUERIES, Query
from tpath_browser.model.activations import ACTIVATIONS
from tpath_browser.model.edits import NO_EDITS, Edit, Edits, Part
from tpath_browser.model.trace import BlockTrace, Embedding, Trace
from tpath_browser.model.weights import Arrays, Config, Floats, Norm

TRACE_FILE = "trace.bin"  # it also holds the last position's logits


def embedding_arrays(trace: Trace) -> Arrays:
    return {
        "tokens": trace.embedding.tokens,
        "positions": trace.embedding.positions,
        "norm_final": _stacked(trace.norm_final),
    }


def block_arrays(trace: Trace, index: int, known: int = 0) -> Arrays:
    """But for the first `known` tokens, and for a stream that follows from the block before."""
    block = trace.blocks[index].rows(known)
    arrays = {**block.stored, **{f"norm.{name}": _stacked(n) for name, n in block.norms.items()}}
    if not any(edit.part.writes("resid_pre", index) for edit in trace.edits):
        del arrays["resid_pre"]
    return {f"{index}.{name}": array for name, array in arrays.items()}


def record(trace: Trace) -> Arrays:
    arrays = embedding_arrays(trace)
    for index in range(len(trace.blocks)):
        arrays |= block_arrays(trace, index)
    return arrays


def begin_trace(
    config: Config, ids: Sequence[int], arrays: Arrays, edits: Edits = NO_EDITS
) -> Trace:
    embedding = Embedding(_floats(arrays["tokens"]), _floats(arrays["positions"]))
    return Trace(config, tuple(ids), embedding, (), _norm(arrays["norm_final"], config), edits)


def extend_trace(trace: Trace, arrays: Arrays, past: BlockTrace | None = None) -> Trace:
    """Add the next block, whose first tokens are in `past` and whose others are in `arrays`."""
    own = _under(f"{len(trace.blocks)}.", arrays)
    new = {name: _floats(array) for name, array in own.items() if name in ACTIVATIONS}
    norms = {name: _norm(array, trace.config) for name, array in _under("norm.", own).items()}
    return trace.with_block(new, norms, past)


def replay(config: Config, ids: Sequence[int], arrays: Arrays) -> Trace:
    trace = begin_trace(config, ids, arrays)
    while not trace.complete:
        trace = extend_trace(trace, arrays)
    return trace


def prompt_json(ids: Sequence[int], edits: Edits) -> str:
    return json.dumps([ids, sorted(edits)])


def read_prompt(text: str) -> tuple[list[int], Edits]:
    ids, edits = json.loads(text)
    return ids, frozenset(Edit(Part(*part), tuple(donor), tuple(at)) for part, donor, at in edits)


def query_json(query: Query) -> str:
    return json.dumps([type(query).__name__, *astuple(query)])


def read_query(text: str) -> Query:
    name, *fields = json.loads(text)
    return QUERIES[name](*fields)


def _under(prefix: str, arrays: Arrays) -> Arrays:
    return {name.removeprefix(prefix): a for name, a in arrays.items() if name.startswith(prefix)}


def _floats(array: Floats) -> Floats:
    return array.astype(np.float32, copy=False)


def _stacked(norm: Norm) -> Floats:
    return np.stack([norm.gain, norm.bias])


def _norm(stacked: Floats, config: Config) -> Norm:
    gain, bias = stacked.astype(np.float32)
    return Norm(gain, bias, config.epsilon)
