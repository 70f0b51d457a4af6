"""Deals the tokens out in rows. Each line starts at position 0, as a student's sentence does."""

from collections.abc import Sequence

import numpy as np
import torch
from tokenizers import Tokenizer

from tpath_browser.build.training.corpus import MAIN
from tpath_browser.build.training.recipe import POSITIONS, ROWS
from tpath_browser.build.training.tokenizing import END


class Stream:
    """Some lines without end, shuffled anew for each reading."""

    def __init__(self, tokenizer: Tokenizer, lines: Sequence[str], seed: int) -> None:
        tokenizer.encode_special_tokens = True  # an END in the text is ordinary text
        end = tokenizer.token_to_id(END)
        self._lines = [
            np.array([*encoding.ids, end], np.int32)
            for start in range(0, len(lines), 1000)
            for encoding in tokenizer.encode_batch_fast(lines[start : start + 1000])
        ]
        self.tokens = sum(map(len, self._lines))
        self._seed = seed
        self._shuffle(0)

    def _shuffle(self, reading: int) -> None:
        order = np.random.default_rng([self._seed, reading]).permutation(len(self._lines))
        self._reading, self._ids = reading, np.concatenate([self._lines[i] for i in order])

    def row(self, number: int) -> torch.Tensor:
        """POSITIONS tokens, and the one after them."""
        reading, start = divmod(number * POSITIONS, self.tokens)
        if reading != self._reading:
            self._shuffle(reading)
        ids = self._ids.take(range(start, start + POSITIONS + 1), mode="wrap")
        return torch.from_numpy(ids).long()


def next_batch(
    streams: dict[str, Stream], repeats: dict[str, int], dealt: dict[str, int], spent: float
) -> torch.Tensor:
    """A step's rows, counted in `dealt`. Repeated parts come mostly late, when they stick best."""
    parts: list[str] = []
    for part, readings in repeats.items():
        due = int(readings * streams[part].tokens / POSITIONS * spent**3)
        parts += [part] * min(due - dealt[part], ROWS // (len(repeats) + 1))
    rows = []
    for part in parts + [MAIN] * (ROWS - len(parts)):
        rows.append(streams[part].row(dealt[part]))
        dealt[part] += 1
    return torch.stack(rows)
