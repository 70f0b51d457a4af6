"""A large model's side of the worker: bytes in, bytes out."""

import json
from collections.abc import Iterator
from functools import partial

from tpath_browser.model.trace import Trace
from tpath_browser.model.weights import Config, Weights
from tpath_browser.sources.engine import Engine
from tpath_browser.sources.wire.packing import pack, unpack
from tpath_browser.sources.wire.quantization import Decoder
from tpath_browser.sources.wire.recording import (
    block_arrays,
    embedding_arrays,
    read_prompt,
    read_query,
)

__all__ = ["answer", "assemble", "begin", "decode", "step", "use_kernel"]

_decoder = Decoder()
_engine: Engine
_pass: Iterator[Trace]


async def use_kernel() -> None:
    from tpath_browser.browser.workers.kernel import KernelMatrix, load_kernel  # needs a browser

    global _decoder
    _decoder = Decoder(partial(KernelMatrix, await load_kernel()))


def decode(shard: bytes) -> None:
    _decoder.decode(unpack(shard))


def assemble(config: str) -> None:
    """Raises unless every row of every tensor has been decoded."""
    global _engine
    _engine = Engine(Weights.from_tensors(Config(**json.loads(config)), _decoder.tensors()))


def begin(prompt: str) -> bytes:
    global _pass
    _pass = _engine.blocks(*read_prompt(prompt))
    return pack(embedding_arrays(next(_pass)))


def step(known: int) -> bytes:
    """Runs the next block, and gives its values but for the first `known` tokens."""
    if (trace := next(_pass)).complete:
        next(_pass, None)  # which lets the earlier traces go
    return pack(block_arrays(trace, len(trace.blocks) - 1, known))


def answer(prompt: str, query: str) -> bytes:
    return pack(_engine.answer(*read_prompt(prompt), read_query(query)))
