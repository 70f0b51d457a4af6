"""Every head's attention pattern at a size that fits a thumbnail."""

import math

import numpy as np

from tpath_browser.model.equations import dot_products, softmax
from tpath_browser.model.trace import BlockTrace
from tpath_browser.model.weights import Floats

CELLS = 40


def tokens_a_cell(tokens: int) -> int:
    return math.ceil(tokens / CELLS)


def small_patterns(block: BlockTrace) -> Floats:
    """[head, query, key], where a long prompt's tokens go in runs. Rows still sum to 1.

    A row is that of its run's last query, since working out all the others would take a second.
    """
    tokens, run = len(block), tokens_a_cell(len(block))
    if run == 1:
        return block.pattern
    starts = np.arange(0, tokens, run)
    queries = np.minimum(starts + run, tokens) - 1
    scaled = dot_products(block.q[:, queries], block.k) / math.sqrt(block.q.shape[-1])
    weights = softmax(np.where(np.arange(tokens) <= queries[:, None], scaled, -np.inf))
    return np.add.reduceat(weights, starts, axis=-1)
