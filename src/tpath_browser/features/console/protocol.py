"""A run as messages, and the names that the console makes of them."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import numpy as np

from tpath_browser.features.console.archive import token_texts
from tpath_browser.features.console.example_tokenizer import ExampleTokenizer
from tpath_browser.model.tokenizer import Tokenizer
from tpath_browser.model.weights import Arrays, Config
from tpath_browser.sources.source import Run
from tpath_browser.sources.wire.packing import pack, unpack
from tpath_browser.sources.wire.recording import (
    begin_trace,
    block_arrays,
    embedding_arrays,
    extend_trace,
    prompt_json,
    read_prompt,
)

Message = tuple[str, str, bytes]  # its kind, then JSON, then packed arrays


def run_messages(run: Run, tokenizer: Tokenizer) -> Iterator[Message]:
    """One block a message, since a long prompt's trace is too large to copy in one go."""
    yield "tokens", json.dumps([token_texts(run), _own_words(run)]), pack(tokenizer.arrays)
    if run.trace is not None and run.complete:
        about = json.dumps([asdict(run.config), prompt_json(run.ids, run.edits)])
        yield "embedding", about, pack(embedding_arrays(run.trace))
        for index in range(len(run.trace.blocks)):
            yield "block", "null", pack(block_arrays(run.trace, index))


def _own_words(run: Run) -> list[tuple[int, str]]:
    """The course example's ids are not those of the chosen model."""
    if run.source.has_weights:
        return []
    ids = {*run.ids, *(token for each in run.rankings.values() for token in each.ids.tolist())}
    return [(token, run.piece(token).decode()) for token in sorted(ids)]


def ranking_message(run: Run, position: int) -> Message:
    ranking = run.rankings.get(position)
    arrays: Arrays = {"ids": ranking.ids, "logits": ranking.logits} if ranking else {}
    return "ranking", "null", pack(arrays)


def take_message(given: dict[str, Any], kind: str, about: str, data: bytes) -> None:
    """Bring the names that the student's code is `given` up to date."""
    details, arrays = json.loads(about), unpack(data)
    match kind:
        case "tokens":
            tokens, words = details
            tokenizer = ExampleTokenizer(arrays, dict(words)) if words else Tokenizer(arrays)
            given.update(np=np, tokenizer=tokenizer, tokens=tuple(tokens), trace=None)
        case "embedding":
            config, (ids, edits) = details[0], read_prompt(details[1])
            given["trace"] = begin_trace(Config(**config), ids, arrays, edits)
        case "block":
            given["trace"] = extend_trace(given["trace"], arrays)
        case "ranking":
            given.update(candidates=arrays.get("ids"), logits=arrays.get("logits"))
