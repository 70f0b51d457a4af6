"""Copying a part from another run, and keeping edited passes apart from clean ones."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import reference
from tests.passes import EDITS, IDS, assert_same
from tpath_browser.analysis.queries import Logits
from tpath_browser.model import gpt2
from tpath_browser.model.edits import NO_EDITS, Edit, Part
from tpath_browser.model.passes import forward
from tpath_browser.sources.engine import Engine

PATCHING = reference.read("patching")


@pytest.fixture(scope="module")
def both_runs(gpt2_weights, tokenizer):
    return [forward(gpt2_weights, tokenizer.encode(PATCHING[key])) for key in ("text", "other")]


def lead(weights, trace):
    (logits,) = gpt2.logits(weights, trace.stream[-1:])
    return logits[PATCHING["candidate"]] - logits[PATCHING["versus"]]


@pytest.mark.parametrize(
    ("kind", "place"),
    [(kind, at) for kind in ("heads", "stream_at_token") for at in PATCHING[kind]],
)
def test_patching_matches_transformers(kind, place, both_runs, gpt2_weights):
    own, other = both_runs
    block, index = (int(number) - 1 for number in place.split("."))
    edit = Edit(Part("head", block, index), other.ids)
    if kind == "stream_at_token":
        edit = Edit(Part("stream", block), other.ids, (index,))
    patched = forward(gpt2_weights, own.ids, frozenset({edit}), both_runs)
    start, end, moved = (lead(gpt2_weights, trace) for trace in (own, other, patched))
    assert [start, end] == pytest.approx(PATCHING["leads"], abs=0.001)
    assert (moved - start) / (end - start) == pytest.approx(PATCHING[kind][place], abs=0.001)


def test_a_whole_stream_from_another_run_gives_that_runs_result(tiny_weights):
    donor = (4, 5, 6)
    patched = forward(tiny_weights, [1, 2, 3], frozenset({Edit(Part("stream", 1), donor)}))
    assert_same(patched.blocks[:1], forward(tiny_weights, [1, 2, 3]).blocks[:1])
    assert_same(patched.blocks[1:], forward(tiny_weights, donor).blocks[1:])
    assert patched.off == frozenset()


def test_an_edit_changes_only_its_own_head_and_tokens(tiny_weights):
    edits = frozenset({Edit(Part("head", 1, 2), (4, 5, 6), (1,))})
    expected = forward(tiny_weights, [1, 2, 3]).blocks[1].z.copy()
    expected[2, 1] = forward(tiny_weights, [4, 5, 6]).blocks[1].z[2, 1]
    patched = forward(tiny_weights, [1, 2, 3], edits).blocks[1]
    np.testing.assert_allclose(patched.z, expected, atol=1e-5)
    np.testing.assert_allclose(patched.head(2).z, expected[2], atol=1e-5)


@settings(max_examples=100)
@given(IDS, st.lists(st.tuples(IDS, st.just(NO_EDITS) | EDITS, st.integers(1, 4)), max_size=5))
def test_the_cache_never_mixes_two_experiments(tiny_weights, start, requests):
    """Each request shares a prefix with the last, and may be dropped before its last block."""
    engine = Engine(tiny_weights)
    for more, edits, steps in requests:
        ids = start + more[1:]
        fresh = forward(tiny_weights, ids, edits)
        *_, (_, trace) = zip(range(steps), engine.blocks(ids, edits), strict=False)
        assert trace.edits == edits
        assert_same(trace.blocks, fresh.blocks[: steps - 1])
        if trace.complete:
            clean = Logits(len(ids) - 1).answer(tiny_weights, forward(tiny_weights, ids))
            answer = engine.answer(ids, NO_EDITS, Logits(len(ids) - 1))
            np.testing.assert_allclose(answer["below"], clean["below"], atol=1e-3)
