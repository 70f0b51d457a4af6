import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import read_weights
from tests.reference import GPT2, RUNS
from tpath_browser.model import equations, gpt2
from tpath_browser.model.edits import NOTHING_OFF, POSITIONS, Part
from tpath_browser.model.passes import forward
from tpath_browser.model.trace_cache import reusable
from tpath_browser.sources.engine import Engine
from tpath_browser.sources.wire.packing import pack, unpack
from tpath_browser.sources.wire.recording import begin_trace, extend_trace

IDS = st.lists(st.integers(0, 299), min_size=1, max_size=12)
PARTS = [POSITIONS, Part("head", 0, 1), Part("head", 2, 4), Part("mlp", 1), Part("block", 1)]
OFF = st.frozensets(st.sampled_from(PARTS), max_size=2)
properties = settings(max_examples=100, derandomize=True, deadline=None)


def assert_matches(weights, run):
    trace = forward(weights, run["ids"])
    logits = gpt2.logits(weights, trace.stream)
    assert logits.dtype == np.float32
    assert logits.argmax(axis=1).tolist() == run["best_id_at_each_position"]
    assert logits[-1, run["top_ids"]] == pytest.approx(run["top_logits"], abs=0.002)
    products = trace.blocks[0].head(0).dot
    extremes = [products.min(), products.max()]
    assert extremes == pytest.approx(run["block1_head1_dot_product_range"], abs=0.001)
    for name, row in run["last_attention_row"].items():
        block, head = (int(n) - 1 for n in name.removeprefix("block").split("_head"))
        assert trace.blocks[block].pattern[head, -1] == pytest.approx(row, abs=0.0001)


def assert_same(one, other):
    for a, b in zip(one, other, strict=True):
        for name in (*PER_TOKEN, "pattern", "z"):
            np.testing.assert_allclose(getattr(a, name), getattr(b, name), atol=1e-3)


@pytest.mark.parametrize("run", RUNS, ids=lambda run: str(run["ids"][0]))
def test_gpt2_matches_transformers(run, gpt2_weights):
    assert_matches(gpt2_weights, run)


def test_distilgpt2_matches_transformers():
    assert_matches(read_weights("distilbert/distilgpt2"), GPT2["distilgpt2_runs"][0])


def test_the_browsers_matrix_product_gives_the_same(gpt2_weights, monkeypatch):
    monkeypatch.setattr(equations.sys, "platform", "emscripten")
    assert_matches(gpt2_weights, RUNS[0])


@properties
@given(IDS, IDS)
def test_a_later_token_changes_no_earlier_value(tiny_weights, start, rest):
    longer = forward(tiny_weights, start + rest)
    beginning = [block.rows(stop=len(start)) for block in longer.blocks]
    assert_same(forward(tiny_weights, start).blocks, beginning)


@properties
@given(IDS, IDS, IDS, OFF, OFF)
def test_reusing_an_earlier_pass_changes_nothing(tiny_weights, start, old, new, old_off, off):
    earlier = forward(tiny_weights, start + old, old_off)
    reused = forward(tiny_weights, start + new[1:], off, [earlier])
    assert_same(reused.blocks, forward(tiny_weights, start + new[1:], off).blocks)


def test_only_what_is_new_is_computed(tiny_weights, monkeypatch):
    earlier, rows, mlp = forward(tiny_weights, [1, 2, 3]), [], gpt2.mlp
    monkeypatch.setattr(gpt2, "mlp", lambda block, x: rows.append(len(x)) or mlp(block, x))
    forward(tiny_weights, [1, 2, 3, 4], earlier=[earlier])
    assert rows == [1, 1, 1]
    rows.clear()
    forward(tiny_weights, [1, 2, 3], frozenset({Part("mlp", 2)}), [earlier])
    assert rows == [3]


@properties
@given(IDS, IDS, OFF)
def test_the_page_rebuilds_the_workers_trace_from_its_new_rows(tiny_weights, start, more, off):
    ids, engine = start + more[1:], Engine(tiny_weights)
    earlier = [forward(tiny_weights, start, NOTHING_OFF)]
    trace = begin_trace(tiny_weights.config, ids, unpack(pack(engine.begin(ids, off))), off)
    while not trace.complete:
        past = reusable(earlier, ids, off, len(trace.blocks))
        trace = extend_trace(trace, unpack(pack(engine.step(len(past or ())))), past)
    assert_same(trace.blocks, forward(tiny_weights, ids, off).blocks)


def test_one_token_attends_to_itself_with_a_weight_of_exactly_one(gpt2_weights):
    assert all((block.pattern == 1).all() for block in forward(gpt2_weights, [17250]).blocks)
