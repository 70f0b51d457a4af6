"""Parts of the model that an experiment can switch off."""

from typing import Literal, NamedTuple

import numpy as np

from tpath_browser.model.weights import Floats


class Part(NamedTuple):
    kind: Literal["positions", "block", "head", "mlp"]
    block: int = 0  # from 0, like every index in compute
    head: int = 0


Off = frozenset[Part]
NOTHING_OFF: Off = frozenset()
POSITIONS = Part("positions")


def heads_on(off: Off, block: int, heads: int) -> Floats:
    """1 for each head that is on and 0 for each that is off: [head, 1, 1]."""
    on = [Part("head", block, head) not in off for head in range(heads)]
    return np.array(on, dtype=np.float32)[:, None, None]


def attention_on(off: Off, block: int) -> bool:
    return Part("block", block) not in off


def head_on(off: Off, block: int, head: int) -> bool:
    return attention_on(off, block) and Part("head", block, head) not in off


def mlp_on(off: Off, block: int) -> bool:
    return attention_on(off, block) and Part("mlp", block) not in off


def agree_through(block: int, one: Off, other: Off) -> bool:
    """Whether two experiments are the same up to and including this block."""
    return all(part.block > block for part in one ^ other)
