"""Byte-level byte-pair encoding, as GPT-2 does it."""

import heapq
import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from tpath_browser.model.normalizer import Rule, normalised
from tpath_browser.model.weights import Arrays

# GPT-2's split pattern, over the stand-ins that `_stand_in` gives. Python's own \w, \d and \s are
# not the Unicode classes that the pattern needs.
CHUNK = re.compile(r"'(?:[stmd]|re|ve|ll)| ?[a-z]+| ?0+| ?[!']+|[ \t]+(?![^ \t])|[ \t]+")
END_OF_TEXT = b"<|endoftext|>"  # a model writes it to stop


class Merge(NamedTuple):
    rank: int  # pairs that were more frequent in the training text have lower ranks
    offset: int  # of the new token's first byte in the chunk
    left: int
    right: int
    merged: int


@cache
def _stand_in(character: str) -> str:
    """One ASCII character for each class: letter, number, white space, other."""
    if character in "' stmdrevl":  # the pattern names these themselves
        return character
    category = unicodedata.category(character)[0]
    if category == "Z" or character in "\t\n\v\f\r\x85":
        return "\t"
    return {"L": "a", "N": "0"}.get(category, "!")


def chunks(text: str) -> list[str]:
    """Cut text where no token may cross: "We'll go" -> ["We", "'ll", " go"]."""
    classes = "".join(map(_stand_in, text))
    return [text[match.start() : match.end()] for match in CHUNK.finditer(classes)]


def tokenizer_arrays(
    pieces: Sequence[bytes], merges: Sequence[tuple[int, int, int]], rules: Sequence[Rule] = ()
) -> Arrays:
    """What a `Tokenizer` is made from: each id's bytes, and (left, right, merged) ids by rank."""
    ids = {piece: token for token, piece in enumerate(pieces)}
    id_type = np.min_scalar_type(len(pieces))
    left, right, merged = np.array(merges, dtype=np.int64).reshape(-1, 3).T
    return {
        "rules": np.frombuffer(json.dumps(rules).encode(), np.uint8),
        "text": np.frombuffer(b"".join(pieces), np.uint8),
        "lengths": np.array([len(piece) for piece in pieces], np.uint16),
        "byte_ids": np.array([ids[bytes([byte])] for byte in range(256)], id_type),
        "left": left.astype(id_type),
        "right": right.astype(id_type),
        "merged_steps": np.diff(merged, prepend=0).astype(np.int32),  # nearly all 1, so tiny
    }


class Tokenizer:
    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.rules: list[Rule] = json.loads(arrays["rules"].tobytes())
        self._text = arrays["text"].tobytes()
        self._starts = np.concatenate([[0], np.cumsum(arrays["lengths"], dtype=np.int64)])
        self._byte_ids: list[int] = arrays["byte_ids"].tolist()
        self._merged = np.cumsum(arrays["merged_steps"])

    def __len__(self) -> int:
        return len(self._starts) - 1

    def piece(self, token: int) -> bytes:
        """A token's bytes. They need not be whole characters."""
        return self._text[self._starts[token] : self._starts[token + 1]]

    def decode(self, ids: Sequence[int]) -> bytes:
        return b"".join(map(self.piece, ids))

    def encode(self, text: str) -> list[int]:
        """Special tokens are never produced: a typed <|endoftext|> is ordinary text."""
        parts = self.chunks(text)
        known = {chunk: self._encode_chunk(chunk.encode()) for chunk in set(parts)}
        return [token for chunk in parts for token in known[chunk]]

    def pieces(self, text: str) -> list[bytes]:
        return list(map(self.piece, self.encode(text)))

    def chunks(self, text: str) -> list[str]:
        return chunks(normalised(text, self.rules))

    def merges(self, chunk: bytes) -> Iterator[Merge]:
        """Start from single bytes, and keep joining the neighbouring pair of lowest rank."""
        tokens = {offset: self._byte_ids[byte] for offset, byte in enumerate(chunk)}
        after = list(range(1, len(chunk) + 1))
        before = list(range(-1, len(chunk)))
        queue: list[tuple[int, int, int, int]] = []  # a heap keeps a very long word fast

        def consider(offset: int) -> None:
            if offset >= 0 and after[offset] < len(chunk):
                left, right = tokens[offset], tokens[after[offset]]
                if (rank := self._rank(left, right)) is not None:
                    heapq.heappush(queue, (rank, offset, left, right))

        for offset in range(len(chunk)):
            consider(offset)
        while queue:
            rank, offset, left, right = heapq.heappop(queue)
            if tokens.get(offset) != left or tokens.get(after[offset]) != right:
                continue  # an earlier merge took one of the two
            tokens[offset] = int(self._merged[rank])
            del tokens[after[offset]]
            after[offset] = after[after[offset]]
            before[after[offset]] = offset
            consider(before[offset])
            consider(offset)
            yield Merge(rank, offset, left, right, tokens[offset])

    def _encode_chunk(self, chunk: bytes) -> list[int]:
        latest = {merge.offset: merge.merged for merge in self.merges(chunk)}
        ids, offset = [], 0
        while offset < len(chunk):
            ids.append(latest.get(offset, self._byte_ids[chunk[offset]]))
            offset += len(self.piece(ids[-1]))
        return ids

    def _rank(self, left: int, right: int) -> int | None:
        return self._ranks.get(left * len(self) + right)

    @cached_property
    def _ranks(self) -> dict[int, int]:
        pairs = self.arrays["left"].astype(np.int64) * len(self) + self.arrays["right"]
        return dict(zip(pairs.tolist(), range(len(pairs)), strict=True))
