import re

import numpy as np
import pytest

from tests.hard_texts import HARD_TEXTS
from tests.markup import OFFER, draw, numbers_of, values_of, with_state
from tests.reference import RUNS, run_of
from tpath_browser.analysis.heads import KINDS, named_heads, ranked_heads
from tpath_browser.app.link import fragment
from tpath_browser.features.lab.atlas import KIND
from tpath_browser.features.lab.votes import CANDIDATE, VERSUS
from tpath_browser.sources.example.sentences import SENTENCES

NUMBERS, DRAWER = "lab.number.view.numbers", "lab.number.drawer.contents"
HEADS, PLOTS = "lab.atlas.view.heads", "lab.atlas.depth.plots"
GUESSES, BALLOT = "lab.lens.view.guesses", "lab.votes.view.ballot"
BOARD, EXPERIMENTS = "lab.switches.view.board", "lab.switches.view.experiments"
PANELS = (NUMBERS, HEADS, GUESSES, BALLOT, BOARD)


def spelled(heads):
    return [f"{part.block + 1}/{part.head + 1}" for part in heads]


def test_the_atlas_finds_the_known_heads(scene_at):
    scene = scene_at("lang=en&kind=induction")
    assert spelled(ranked_heads(scene.model.head_scores, "previous"))[0] == "5/12"
    assert (
        named_heads(scene.model.head_scores, "rare")
        == named_heads(scene.model.head_scores, "split")
        == []
    )
    markup = draw(scene, HEADS)
    framed = re.findall(r'class="thumbnail named"[^>]*data-atlas-head="(.*?)"', markup)
    assert framed == ["6/2", "6/6", "7/10", "8/3", "8/11"]
    assert len(values_of("data-atlas-head", markup)) == 144


def test_the_course_examples_atlas_frames_only_what_was_designed(scene_at):
    scene = scene_at("lang=ar&source=course", model="tiny")
    for kind in KINDS:
        markup = draw(with_state(scene, {KIND: kind}), HEADS)
        assert markup.count("thumbnail named") == (0 if kind == "induction" else 12)
        assert values_of("data-provenance", markup) == ["illustrative", "measured"]


def test_each_kind_is_plotted_against_depth(scene_at):
    markup = draw(scene_at("lang=en"), PLOTS)
    plots = dict(re.findall(r'data-depth-of="(\w+)">(.*?)</figure>', markup))
    assert list(plots) == list(KINDS)
    assert "peaks in block 5" in plots["previous"]
    assert [kind for kind in plots if 'class="designed"' not in plots[kind]] == ["induction"]


def test_the_recorded_lens_matches_transformers(scene_at, gpt2_model):
    recorded = [run for run in RUNS if run["text"] in gpt2_model.card.examples]
    assert len(recorded) > 2
    for run in recorded:
        markup = draw(scene_at(fragment(text=run["text"])), GUESSES)
        assert numbers_of("data-lens-id", markup) == run["logit_lens_best_id_after_each_block"]


def test_the_votes_shown_add_up_to_a_logit_or_to_a_difference(scene_at):
    scene, run = scene_at("lang=en"), run_of("Data")
    (best, _, third, *_), logits = run["top_ids"], run["top_logits"]
    for chosen, expected in [
        ({}, logits[0]),
        ({VERSUS: best}, logits[0]),
        ({CANDIDATE: third, VERSUS: best}, logits[2] - logits[0]),
    ]:
        markup = draw(with_state(scene, chosen), BALLOT)
        assert sum(numbers_of("data-vote", markup)) == pytest.approx(expected, abs=0.01)
    assert OFFER in draw(with_state(scene, {CANDIDATE: 7}), BALLOT)


def test_the_experiment_breaks_copying_and_its_control_does_not(scene_at):
    links = values_of("data-set", draw(scene_at("lang=en"), EXPERIMENTS))
    broken, control = (draw(scene_at(link, live=True), BOARD) for link in links)
    assert numbers_of("data-before", broken) == pytest.approx([0.405], abs=0.001)
    assert numbers_of("data-after", broken) == pytest.approx([0.052], abs=0.001)
    assert numbers_of("data-after", control)[0] > 0.25
    assert broken.count('aria-pressed="true"') == control.count('aria-pressed="true"') == 5


def test_a_switch_changes_only_its_own_part(scene_at):
    markup = draw(scene_at("lang=en&off=h2.3,m4"), BOARD)
    changes = {
        part: to for to, part in re.findall(r'data-set="([^"]*)"[^>]*?-switch="(.*?)"', markup)
    }
    assert len(changes) == 12 * 14 + 1
    assert (changes["m4"], changes["b1"]) == ("off=h2.3", "off=h2.3,m4,b1")
    assert OFFER in markup
    assert "data-after" not in markup


def test_what_is_off_is_marked_in_every_view(scene_at):
    scene = scene_at("text=واحد اثنان&off=h1.2,b3", live=True, model="tiny")
    drawn = {name: draw(scene, name) for name in (*PANELS, "console.view.given")}
    assert all("data-altered" in markup for markup in drawn.values())
    assert drawn[HEADS].count(" silent") == 1 + 5
    assert drawn[BALLOT].count(" silent") == 1 + 5 + 1


@pytest.mark.parametrize("name", [GUESSES, BALLOT, BOARD])
def test_the_course_example_offers_the_model_where_it_needs_weights(name, scene_at):
    (offer,) = values_of("data-set", draw(scene_at("lang=ar&source=course", model="tiny"), name))
    state = scene_at(f"lang=ar&{offer}", model="tiny").state
    assert (state.source, state.text) == ("model", SENTENCES["ar"].text)


@pytest.mark.parametrize("text", HARD_TEXTS, ids=range(len(HARD_TEXTS)))
def test_any_text_stays_text_with_another_model(text, scene_at):
    scene = scene_at(fragment(lang="ar", text=text, value="z.1.1.1.1"), live=True, model="tiny")
    for name in (*PANELS, DRAWER):
        markup = draw(scene, name)
        assert "data-provenance" in markup
        assert not re.search("<b>|</script|<img src=x|[\ufffd\u202e\0]|\\bnan\\b", markup), name


def test_live_weights_are_never_passed_off_as_a_recordings(scene_at):
    recorded = scene_at(live=True, model="tiny")
    unrecorded = int(recorded.ranking().ids[-1])
    assert "compressed" not in draw(recorded, BALLOT)
    assert "compressed" in draw(with_state(recorded, {VERSUS: unrecorded}), BALLOT)
    assert "compressed" not in draw(scene_at("value=q.1.1.1.1", live=True, model="tiny"), NUMBERS)


@pytest.mark.parametrize(
    ("scores", "off"), [([0.9, 0.1, 0.2], ["h1.1", "h1.2"]), ([0.9, 0.8, 0.2], ["h1.1,h1.2"])]
)
def test_the_control_never_switches_off_an_induction_head(scores, off, scene_at, monkeypatch):
    scene = scene_at("lang=en")
    monkeypatch.setattr(scene.model, "head_scores", {"induction": np.array([scores])})
    links = values_of("data-set", draw(scene, EXPERIMENTS))
    assert [re.search("off=([^&]*)", link)[1] for link in links] == off


def test_a_link_keeps_the_language_in_a_new_tab(scene_at):
    scene = scene_at("lang=ar&source=model&value=dot.2.1.1.1", model="tiny")
    for name in (HEADS, BALLOT, EXPERIMENTS, DRAWER):
        addresses = values_of("href", draw(scene, name))
        assert addresses and all(address.startswith("#lang=ar&") for address in addresses), name
