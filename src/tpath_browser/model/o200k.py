"""`o200k_base`, the tokenizer of ChatGPT's models since GPT-4o."""

import re
import unicodedata
from functools import cache
from itertools import pairwise

import numpy as np

from tpath_browser.model.normalizer import WHITE_SPACE
from tpath_browser.model.tokenizer import Tokenizer
from tpath_browser.model.weights import Arrays

# Its split pattern, over the stand-ins of `_stand_in`: A is a capital, a is a small letter, c a
# letter without case, and ~ a mark.
_ENDING = r"(?:'(?:[sSſtTmMdD]|[rRvV][eE]|[lL][lL]))?"
_BEFORE, _UPPER, _LOWER = r"[ \t!'/~]?", "[A-Zc~]", "[a-zſ~]"
CHUNK = re.compile(
    rf"{_BEFORE}{_UPPER}*{_LOWER}+{_ENDING}|{_BEFORE}{_UPPER}+{_LOWER}*{_ENDING}|0{{1,3}}"
    r"| ?[!'/~]+[\n/]*|[ \t\n]*\n+|[ \t\n]+(?![^ \t\n])|[ \t\n]+"
)
CLASSES = {"Lu": "A", "Lt": "A", "Ll": "a", "L": "c", "M": "~", "N": "0"}


@cache
def _stand_in(character: str) -> str:
    if character in "' /sSſtTmMdDrRvVeElL":  # the pattern names these themselves
        return character
    if character in WHITE_SPACE:
        return "\n" if character in "\r\n" else "\t"
    category = unicodedata.category(character)
    return CLASSES.get(category) or CLASSES.get(category[0], "!")


class O200k(Tokenizer):
    """It has no list of merges: two pieces join if they make a token, the lowest id first."""

    def __init__(self, arrays: Arrays) -> None:
        super().__init__(arrays)
        self._merged = np.arange(len(self))
        ends = self._starts.tolist()
        self._ids = {self._text[a:b]: token for token, (a, b) in enumerate(pairwise(ends))}

    def chunks(self, text: str) -> list[str]:
        classes = "".join(map(_stand_in, text))
        return [text[match.start() : match.end()] for match in CHUNK.finditer(classes)]

    def _encode_chunk(self, chunk: bytes) -> list[int]:
        return [self._ids[chunk]] if chunk in self._ids else super()._encode_chunk(chunk)

    def _rank(self, left: int, right: int) -> int | None:
        return self._ids.get(self.piece(left) + self.piece(right))
