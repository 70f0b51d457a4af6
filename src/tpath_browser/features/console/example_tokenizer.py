"""A tokenizer for the course example, which has words and ids but no rules for splitting text."""

from collections.abc import Iterable, Mapping

from tpath_browser.model.tokenizer import Tokenizer
from tpath_browser.model.weights import Arrays

MOVED_BY = 1_000_000  # a model's piece whose id the example has taken gets its id plus this


class ExampleTokenizer:
    """The example's ids give its own words. Any text is split as the chosen model splits it."""

    def __init__(self, arrays: Arrays, words: Mapping[int, str]) -> None:
        self._model = Tokenizer(arrays)
        self._own = {token: word.encode() for token, word in words.items()}

    def piece(self, token: int) -> bytes:
        return self._own.get(token) or self._model.piece(int(token) % MOVED_BY)

    def decode(self, ids: Iterable[int]) -> bytes:
        return b"".join(map(self.piece, ids))

    def encode(self, text: str) -> list[int]:
        return [
            token if self.piece(token) == self._model.piece(token) else token + MOVED_BY
            for token in self._model.encode(text)
        ]
