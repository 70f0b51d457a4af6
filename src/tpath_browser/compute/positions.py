"""The fixed positional encoding of the first transformer. GPT-2 learns a table instead."""

import numpy as np

from tpath_browser.compute.weights import Floats

LONGEST_WAVE = 10_000


def sinusoid(positions: int, width: int) -> Floats:
    """Vaswani et al. 2017, §3.5: sin and cos pairs with ever longer waves, [position, width]."""
    dimensions = np.arange(width)
    angles = np.arange(positions)[:, None] / LONGEST_WAVE ** (dimensions // 2 * 2 / width)
    return np.where(dimensions % 2 == 0, np.sin(angles), np.cos(angles)).astype(np.float32)
