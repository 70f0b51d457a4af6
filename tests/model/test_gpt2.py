import numpy as np
import pytest
from hypothesis import given, settings

from tests.conftest import read_weights
from tests.passes import EDITS, IDS, assert_same
from tests.reference import GPT2, RUNS
from tpath_browser.model import equations, gpt2
from tpath_browser.model.edits import Part, zeroing
from tpath_browser.model.passes import forward

properties = settings(max_examples=100)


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


@pytest.mark.parametrize("run", RUNS, ids=lambda run: str(run["ids"][0]))
def test_gpt2_matches_transformers(run, gpt2_weights):
    assert_matches(gpt2_weights, run)


@pytest.mark.slow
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
@given(IDS, IDS, IDS, EDITS, EDITS)
def test_reusing_an_earlier_pass_changes_nothing(tiny_weights, start, old, new, old_edits, edits):
    earlier = forward(tiny_weights, start + old, old_edits)
    reused = forward(tiny_weights, start + new[1:], edits, [earlier])
    assert_same(reused.blocks, forward(tiny_weights, start + new[1:], edits).blocks)


def test_only_what_is_new_is_computed(tiny_weights, monkeypatch):
    earlier, rows, mlp = forward(tiny_weights, [1, 2, 3]), [], gpt2.mlp
    monkeypatch.setattr(gpt2, "mlp", lambda *given: rows.append(len(given[1])) or mlp(*given))
    forward(tiny_weights, [1, 2, 3, 4], earlier=[earlier])
    assert rows == [1, 1, 1]
    rows.clear()
    forward(tiny_weights, [1, 2, 3], zeroing({Part("mlp", 2)}), [earlier])
    assert rows == [3]


def test_one_token_attends_to_itself_with_a_weight_of_exactly_one(gpt2_weights):
    assert all((block.pattern == 1).all() for block in forward(gpt2_weights, [17250]).blocks)


def test_the_browsers_matrix_product_gives_the_same_on_any_shape(tiny_weights, monkeypatch):
    usual = forward(tiny_weights, range(7))
    monkeypatch.setattr(equations.sys, "platform", "emscripten")
    assert_same(forward(tiny_weights, range(7)).blocks, usual.blocks)
