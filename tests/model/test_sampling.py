import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.reference import RUNS
from tpath_browser.model import gpt2
from tpath_browser.model.passes import forward
from tpath_browser.model.provenance import ILLUSTRATIVE
from tpath_browser.model.sampling import Ranking, dice, distribution, draw


def ranking_of(logits):
    return Ranking.of(np.array(logits, np.float32), ILLUSTRATIVE)


@pytest.mark.parametrize("run", RUNS, ids=lambda run: str(run["ids"][0]))
def test_filters_match_transformers(run, gpt2_weights):
    stream = forward(gpt2_weights, run["ids"]).stream[-1:]
    ranking = ranking_of(gpt2.logits(gpt2_weights, stream)[0])
    shares = distribution(ranking, 0.8, top_k=5).probabilities
    assert shares == pytest.approx(run["top5_at_t0.8_k5"], abs=0.0002)
    for case in run["kept_by_top_p"]:
        kept = distribution(ranking, case["t"], top_p=case["p"]).kept
        assert kept == pytest.approx(case["kept"], rel=0.0002)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    st.lists(st.floats(-300, 300, width=32) | st.just(0.0), min_size=1, max_size=30),
    st.sampled_from([0, 0.000001, 0.05, 1, 10]),
    st.integers(0, 40),
    st.none() | st.floats(0, 1),
)
def test_probabilities_are_finite_positive_and_sum_to_one(logits, t, k, p):
    shares = distribution(ranking_of(logits), t, k, p).probabilities
    assert np.isfinite(shares).all()
    assert (shares > 0).all()
    assert shares.sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("t", "k", "p", "kept"),
    [
        (0, 0, None, 1),
        (10, 0, None, 4),
        (1, 1, None, 1),
        (1, 4, None, 4),
        (1, 0, 0, 1),
        (1, 0, 1, 4),
    ],
)
def test_the_ends_of_each_control(t, k, p, kept):
    assert distribution(ranking_of([0, 3, 1, -200]), t, k, p).kept == kept


def test_ties_go_to_the_lower_id_and_k_keeps_exactly_k():
    shares = distribution(ranking_of([1, 2, 2, 2]), 1, top_k=2)
    assert shares.ranking.ids.tolist() == [1, 2, 3, 0]
    assert shares.probabilities.tolist() == [0.5, 0.5]


def test_top_p_renormalises_the_survivors():
    shares = distribution(ranking_of(np.log([0.5, 0.3, 0.2])), 1, top_p=0.7)
    assert shares.probabilities == pytest.approx([0.625, 0.375])


def test_draws_follow_the_probabilities_and_the_seed():
    shares = distribution(ranking_of(np.log([0.5, 0.3, 0.2])), 1)
    ranks = draw(shares, dice(7, 3, 20_000))
    assert np.bincount(ranks) / 20_000 == pytest.approx([0.5, 0.3, 0.2], abs=0.01)
    assert dice(7, 3) == dice(7, 3) != dice(7, 4) != dice(8, 4)
    assert draw(shares, np.array([0, 1.0])).tolist() == [0, 2]
