"""Learns a small byte-pair encoding from one paragraph, the way GPT-2's was learned from many."""

from typing import NamedTuple

import numpy as np

from tpath_browser.model.tokenizer import chunks

BYTES = 256
BORDER = BYTES  # stands between chunks, so that no pair crosses from one to the next
MOST_MERGES = 200


class Rule(NamedTuple):
    left: int
    right: int
    uses: int  # how often the pair stood in the text when it was chosen


class Training:
    """The text is held as a string with one character a token, so that a merge is one replace."""

    def __init__(self, text: str) -> None:
        self._start = chr(BORDER).join(chunk.encode().decode("latin-1") for chunk in chunks(text))
        self.pieces = [*(bytes([byte]) for byte in range(BYTES)), b""]  # by id
        self.rules: list[Rule] = []
        tokens = self._start
        while len(self.rules) < MOST_MERGES and (rule := _commonest_pair(tokens)):
            tokens = _merged(tokens, rule, len(self.pieces))
            self.rules.append(rule)
            self.pieces.append(self.pieces[rule.left] + self.pieces[rule.right])

    @property
    def learned(self) -> list[bytes]:
        """The piece that each rule makes."""
        return self.pieces[BORDER + 1 :]

    def split(self, merges: int) -> list[bytes]:
        """The text in the pieces that the first rules make of it."""
        tokens = self._start
        for token, rule in enumerate(self.rules[:merges], start=BORDER + 1):
            tokens = _merged(tokens, rule, token)
        return [self.pieces[ord(token)] for token in tokens.replace(chr(BORDER), "")]


def _merged(tokens: str, rule: Rule, token: int) -> str:
    return tokens.replace(chr(rule.left) + chr(rule.right), chr(token))


def _commonest_pair(tokens: str) -> Rule | None:
    """None once no pair comes twice. Of tied pairs, the one with the lowest ids wins."""
    ids = np.frombuffer(tokens.encode("utf-32-le"), np.int32)
    left, right, size = ids[:-1], ids[1:], BORDER + 1 + MOST_MERGES
    pairs = np.sort((left * size + right)[(left != BORDER) & (right != BORDER)])
    starts = np.flatnonzero(np.diff(pairs, prepend=-1))
    uses = np.diff(starts, append=len(pairs))
    if uses.max(initial=0) < 2:
        return None
    return Rule(*divmod(int(pairs[starts[uses.argmax()]]), size), int(uses.max()))
