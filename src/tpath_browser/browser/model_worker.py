"""The live model's side of the worker: bytes in, bytes out."""

import json

from tpath_browser.compute.engine import Engine
from tpath_browser.compute.packing import pack, unpack
from tpath_browser.compute.quantization import decode_shard
from tpath_browser.compute.questions import Question
from tpath_browser.compute.switches import Off, Part
from tpath_browser.compute.weights import Config, Floats, Weights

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


def answer(prompt: str, question: str) -> bytes:
    return pack(_engine.answer(*_read(prompt), Question.from_json(question)))


def _read(prompt: str) -> tuple[list[int], Off]:
    ids, parts = json.loads(prompt)
    return ids, frozenset(Part(*part) for part in parts)
