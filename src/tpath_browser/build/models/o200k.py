"""Packs `o200k_base`, the vocabulary of ChatGPT's models, for the lesson's comparison."""

import base64
import json
from pathlib import Path
from typing import NamedTuple

from tpath_browser.build.cache import cached, code_of
from tpath_browser.build.runtime.packages import NpmPackage
from tpath_browser.model.o200k import O200k
from tpath_browser.model.tokenizer import tokenizer_arrays
from tpath_browser.sources.example.sentences import SENTENCES
from tpath_browser.sources.wire.packing import compress

TIKTOKEN = NpmPackage(
    "js-tiktoken",
    "1.0.21",
    "biOj/6M5qdgx5TKjDnFT1ymSpM5tbd3ylwDtrQvFQSu0Z7bBYko2dF+W/aUkXUPuk6IVpRxk/3Q2sHOzGlS36g==",
)


class Packed(NamedTuple):
    file: Path
    cuts: dict[str, list[int]]  # the lengths in bytes of the tokens of the lesson's sentences


def prepare_o200k() -> Packed:
    folder = cached("Packing o200k_base", code_of(_write), _write)
    return Packed(folder / "o200k", json.loads((folder / "cuts").read_bytes()))


def _write(folder: Path) -> None:
    module = TIKTOKEN.files()["dist/ranks/o200k_base.js"].decode()
    table, _ = json.JSONDecoder().raw_decode(module, module.index("{"))
    _, _first_id, *spellings = table["bpe_ranks"].split()
    arrays = tokenizer_arrays(list(map(base64.b64decode, spellings)), [])
    tokenizer, texts = O200k(arrays), [sentence.text for sentence in SENTENCES.values()]
    (folder / "o200k").write_bytes(compress(arrays))
    (folder / "cuts").write_text(
        json.dumps({t: list(map(len, tokenizer.pieces(t))) for t in texts})
    )
