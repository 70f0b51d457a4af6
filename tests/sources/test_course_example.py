"""The course example shows what the lesson says that it shows."""

import math
from dataclasses import replace

import numpy as np
import pytest

from tpath_browser.analysis.heads import score
from tpath_browser.analysis.queries import Guesses
from tpath_browser.model.equations import sinusoid
from tpath_browser.model.sampling import distribution
from tpath_browser.sources.example.course import course_example
from tpath_browser.sources.example.heads import DESIGNED_KINDS, PEAK_BLOCKS
from tpath_browser.sources.example.sentences import SENTENCES

both_languages = pytest.mark.parametrize("lang", ["ar", "en"])


def course_run(lang):
    return course_example(lang).begin(())


@both_languages
@pytest.mark.parametrize("kind", PEAK_BLOCKS)
def test_a_designed_head_is_the_best_of_its_block_at_its_peak(lang, kind):
    pattern = course_run(lang).trace.blocks[PEAK_BLOCKS[kind]].pattern
    scores = score(kind, [pattern], [SENTENCES[lang].probe])
    assert len(scores) == 12
    assert DESIGNED_KINDS[scores.argmax()] == kind


@both_languages
def test_clarity_rises_to_its_peak_and_has_faded_by_the_last_block(lang):
    clarity = course_example(lang).design.clarity
    peaks = {kind: int(curve.argmax()) for kind, curve in clarity.items()}
    assert peaks == PEAK_BLOCKS
    assert all(peaks[kind] < 3 for kind in ("previous", "self", "decay", "sink"))
    assert 4 <= peaks["syntax"] <= 7
    for kind, curve in clarity.items():
        rising, falling = np.split(np.diff(curve), [peaks[kind]])
        assert (rising > 0).all() and (falling < 0).all()
        assert curve.max() > 0.9 and curve[-1] < 0.15


@both_languages
def test_the_last_four_heads_fit_no_template(lang):
    patterns = np.stack([block.pattern[8:] for block in course_run(lang).trace.blocks])
    for kind in ("previous", "syntax", "sink", "self", "split"):
        assert score(kind, [patterns], [SENTENCES[lang].probe]).max() < 0.6


@both_languages
def test_the_published_shares_come_out_of_the_published_logits(lang):
    shares = distribution(course_run(lang).rankings[5], 0.8, 5)
    assert np.abs(100 * shares.probabilities - [54.67, 20.87, 12.09, 6.26, 6.11]).max() < 0.075


@both_languages
def test_only_the_five_published_logits_go_without_a_star(lang):
    run = course_run(lang)
    *earlier, last = run.rankings.values()
    assert run.values.starred and all(ranking.provenance.starred for ranking in earlier)
    assert (last.provenance.kind, last.sourced) == ("published", 5)
    assert len(last.ids) > 5
    assert run.id_provenance.starred == (lang == "ar")


@both_languages
def test_every_candidate_has_its_own_id_and_text(lang):
    run = course_run(lang)
    ids = {token for ranking in run.rankings.values() for token in ranking.ids.tolist()}
    assert len({run.piece(token) for token in ids}) == len(ids)
    assert max(ids) < run.config.vocabulary
    assert all((np.diff(ranking.logits) < 0).all() for ranking in run.rankings.values())


def test_the_english_ids_are_gpt2s(tokenizer, gpt2_model):
    run = course_run("en")
    assert list(run.ids) == tokenizer.encode("Data visualization empowers users to")
    assert all(tokenizer.encode(piece) == [token] for piece, token in SENTENCES["en"].ids.items())
    assert run.config == replace(gpt2_model.card.config, position_encoding="sinusoid")


def test_the_guesses_agree_with_the_rankings():
    run = course_run("en")
    guesses = run.answers[Guesses(0)]
    for at, token in enumerate(run.ids[1:]):
        powers = np.exp(run.rankings[at].logits)
        share = powers[run.rankings[at].ids == token] / powers.sum()
        assert guesses["next_probability"][at] == pytest.approx(share.item())


def test_the_sinusoid_is_the_papers():
    table = sinusoid(40, 768)
    for position, pair in ((0, 0), (5, 1), (39, 200), (17, 383)):
        angle = position / 10000 ** (2 * pair / 768)
        expected = [math.sin(angle), math.cos(angle)]
        assert table[position, 2 * pair : 2 * pair + 2] == pytest.approx(expected, abs=1e-6)
