"""The lens, the votes, the switches and the thumbnails."""

import numpy as np
import pytest

from tests import reference
from tpath_browser.analysis.queries import Lens, Votes
from tpath_browser.analysis.thumbnails import CELLS, small_patterns, tokens_a_cell
from tpath_browser.app.state import State
from tpath_browser.model import gpt2
from tpath_browser.model.edits import zeroing
from tpath_browser.model.passes import forward

SWITCHES = reference.read("switches")


def parts(spelled):
    return zeroing(State.off.value_of(spelled))


@pytest.mark.parametrize("run", reference.RUNS, ids=range(len(reference.RUNS)))
def test_the_lens_matches_transformers(run, gpt2_weights):
    trace = forward(gpt2_weights, run["ids"])
    lens = Lens(len(run["ids"]) - 1).answer(gpt2_weights, trace)
    assert lens["ids"][:, 0].tolist() == run["logit_lens_best_id_after_each_block"]


@pytest.mark.parametrize("case", SWITCHES["experiments"], ids=lambda case: case["off"] or "none")
def test_switching_off_matches_transformers(case, gpt2_weights, tokenizer):
    ids = tokenizer.encode(case["text"])
    intact = forward(gpt2_weights, ids)
    trace = forward(gpt2_weights, ids, parts(case["off"]), earlier=[intact])
    (logits,) = gpt2.logits(gpt2_weights, trace.stream[-1:])
    assert logits.argmax() == case["top_ids"][0]
    assert logits[case["top_ids"]] == pytest.approx(case["top_logits"], abs=0.002)


@pytest.mark.parametrize("off", ["", "h6.6,m12", "pos,b1,b12,h12.9"])
def test_the_votes_add_up_to_the_logit(off, gpt2_weights):
    ids = reference.run_of("Data")["ids"]
    trace = forward(gpt2_weights, ids, parts(off))
    for question in (Votes(0), Votes(len(ids) - 1), Votes(3, token=40_000)):
        votes = question.answer(gpt2_weights, trace)
        total = votes["embedding"] + votes["biases"]
        total += votes["heads"].sum(axis=(1, 2)) + votes["mlps"].sum(axis=1)
        (logits,) = gpt2.logits(gpt2_weights, trace.stream[[question.position]])
        assert total == pytest.approx(logits[votes["ids"]], abs=0.01)


def test_a_vote_is_what_the_part_adds_at_a_fixed_scale(tiny_weights):
    trace, token = forward(tiny_weights, [5, 6, 7]), 9
    votes = Votes(2, token).answer(tiny_weights, trace)
    without = forward(tiny_weights, [5, 6, 7], parts("h2.4"))
    written = trace.blocks[1].attn_out[2] - without.blocks[1].attn_out[2]
    scaled = (written - written.mean()) / trace.stream[2].std() * tiny_weights.ln_final.gain
    expected = scaled @ tiny_weights.token_embedding[token]
    assert votes["heads"][0, 1, 3] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("tokens", [1, CELLS, CELLS + 1, 256])
def test_a_thumbnail_holds_real_rows_added_up_in_runs(tokens, tiny_weights):
    block = forward(tiny_weights, range(tokens)).blocks[1]
    small, run = small_patterns(block), tokens_a_cell(tokens)
    runs = [range(tokens)[start : start + run] for start in range(0, tokens, run)]
    expected = [[block.pattern[2, row[-1], keys].sum() for keys in runs] for row in runs]
    assert len(runs) <= CELLS
    assert small[2] == pytest.approx(np.array(expected), abs=1e-5)
