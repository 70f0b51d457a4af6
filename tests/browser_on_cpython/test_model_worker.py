"""The worker's side of a large model: bytes in, bytes out."""

import importlib
import json
from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given, settings

from tests.passes import EDITS, IDS, assert_same
from tpath_browser.analysis.queries import Votes
from tpath_browser.browser.workers import model_worker
from tpath_browser.build.models import checkpoint
from tpath_browser.model.passes import forward
from tpath_browser.model.trace_cache import reusable
from tpath_browser.sources.wire.packing import pack, unpack
from tpath_browser.sources.wire.quantization import encode_piece
from tpath_browser.sources.wire.recording import begin_trace, extend_trace, prompt_json, query_json

ROWS = 100  # of a piece


@pytest.fixture(scope="module")
def shards(tiny_folder, tiny_weights):
    """One for each piece, by its tensor and first row. Nothing in them is rounded."""
    tensors = checkpoint.read_tensors(tiny_folder, "tiny", tiny_weights.config)
    return {
        (name, row): pack(encode_piece(name, tensor, slice(row, row + ROWS), None))
        for name, tensor in tensors.items()
        for row in range(0, len(tensor), ROWS)
    }


def started(shards, weights):
    worker = importlib.reload(model_worker)
    for shard in shards:
        worker.decode(shard)
    worker.assemble(json.dumps(asdict(weights.config)))
    return worker


def test_a_model_that_lacks_any_piece_is_refused_by_its_name(shards, tiny_weights):
    assert {row for name, row in shards if name == "wte.weight"} == {0, 100, 200, 300}
    for name, row in shards:
        others = [shard for piece, shard in shards.items() if piece != (name, row)]
        with pytest.raises((KeyError, ValueError), match=name):
            started(others, tiny_weights)


def test_a_shard_that_came_twice_does_not_stand_in_for_a_missing_one(shards, tiny_weights):
    doubled = shards | {("wte.weight", 100): shards["wte.weight", 0]}
    with pytest.raises(ValueError, match=r"298 of the 398 rows of wte\.weight"):
        started(doubled.values(), tiny_weights)


def test_shards_may_come_in_any_order_and_again(shards, tiny_weights):
    worker = started([*reversed(shards.values()), *shards.values()], tiny_weights)
    answer = unpack(worker.answer(prompt_json([5, 397], frozenset()), query_json(Votes(1, 7))))
    expected = Votes(1, 7).answer(tiny_weights, forward(tiny_weights, [5, 397]))
    np.testing.assert_allclose(answer["heads"], expected["heads"], atol=1e-5)


def test_the_page_rebuilds_an_edited_trace_from_its_new_rows(shards, tiny_weights):
    worker = started(shards.values(), tiny_weights)

    @settings(max_examples=100)
    @given(IDS, IDS, EDITS, EDITS)
    def check(start, more, old_edits, edits):
        ids, earlier = start + more[1:], [forward(tiny_weights, start, old_edits)]
        embedding = unpack(worker.begin(prompt_json(ids, edits)))
        trace = begin_trace(tiny_weights.config, ids, embedding, edits)
        while not trace.complete:
            past = reusable(earlier, ids, edits, len(trace.blocks))
            trace = extend_trace(trace, unpack(worker.step(len(past or ()))), past)
        assert_same(trace.blocks, forward(tiny_weights, ids, edits).blocks)

    check()
