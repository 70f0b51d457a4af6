"""Prompts and edits for the tiny model, and how two passes are compared."""

import numpy as np
from hypothesis import strategies as st

from tpath_browser.model.activations import ACTIVATIONS
from tpath_browser.model.edits import POSITIONS, Edit, Part

IDS = st.lists(st.integers(0, 299), min_size=1, max_size=12)
PARTS = [
    *(POSITIONS, Part("head", 0, 1), Part("head", 2, 4), Part("mlp", 1), Part("block", 1)),
    *(Part("stream", 0), Part("stream", 2)),
]
DONORS = [(), tuple(range(24)), tuple(range(100, 124))]  # as long as two of IDS
EDITS = st.frozensets(
    st.builds(Edit, *map(st.sampled_from, (PARTS, DONORS, [(), (0,), (1, 3)]))), max_size=2
)


def assert_same(blocks, others):
    for one, other in zip(blocks, others, strict=True):
        for name, activation in ACTIVATIONS.items():
            if activation.of_a_block:
                assert one[name].shape == other[name].shape, name
                assert np.allclose(one[name], other[name], rtol=1e-7, atol=1e-3), name
