"""The live model's side of the worker: bytes in, bytes out."""

import json

from tpath_browser.analysis.queries import Query
from tpath_browser.model.edits import Off, Part
from tpath_browser.model.weights import Config, Floats, Weights
from tpath_browser.sources.engine import Engine
from tpath_browser.sources.wire.packing import pack, unpack
from tpath_browser.sources.wire.quantization import decode_shard

__all__ = ["answer", "assemble", "begin", "decode", "step"]

_tensors: dict[str, Floats] = {}
_engine: Engine


def decode(shard: bytes) -> None:
    decode_shard(unpack(shard), _tensors)


def assemble(config: str) -> None:
    global _engine
    _engine = Engine(Weights.from_tensors(Config(**json.loads(config)), _tensors))


def begin(prompt: str) -> bytes:
    return pack(_engine.begin(*_read(prompt)))


def step(known: int) -> bytes:
    return pack(_engine.step(known))


def answer(prompt: str, query: str) -> bytes:
    return pack(_engine.answer(*_read(prompt), Query.from_json(query)))


def _read(prompt: str) -> tuple[list[int], Off]:
    ids, parts = json.loads(prompt)
    return ids, frozenset(Part(*part) for part in parts)
