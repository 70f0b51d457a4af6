import html
import inspect
import re
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from tests.addresses import NAMES, any_address
from tests.hard_texts import HARD_TEXTS
from tests.reference import RUNS, run_of
from tpath_browser.analysis.heads import KINDS, named_heads, ranked_heads
from tpath_browser.app.link import fragment
from tpath_browser.build.pages.listings import FUNCTIONS, listings
from tpath_browser.model.activations import STAGES, Address
from tpath_browser.ui.panels import draw_panel

PANELS = ("starts.numbers", "atlas.heads", "lens.guesses", "votes.ballot", "switches.board")
OFFER = 'class="offer"'


def draw(scene, name, **changes):
    return str(draw_panel(replace(scene, state=replace(scene.state, **changes)), f"inside.{name}"))


def values_of(attribute, markup):
    return [html.unescape(value) for value in re.findall(f'{attribute}="([^"]*)"', markup)]


def numbers_of(attribute, markup):
    return [float(value) for value in values_of(attribute, markup)]


def words_of(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def spelled(heads):
    return [f"{part.block + 1}/{part.head + 1}" for part in heads]


@pytest.mark.parametrize(
    ("link", "live"),
    [("lang=en", False), ("lang=ar", False), ("lang=ar&text=Data visualization&off=h1.1,m2", True)],
)
def test_every_table_of_terms_adds_up_to_its_number(link, live, scene_at):
    scene, random, tables = scene_at(link, live=live), Random(0), 0
    for name in NAMES * 4:
        markup = draw(scene, "drawer.contents", value=any_address(scene, name, random))
        (value,) = numbers_of("data-value", markup)
        assert "data-provenance" in markup
        assert scene.on_course == ('data-provenance="measured"' not in markup)
        assert live == ("data-altered" in markup)
        for table in re.findall(r'<table class="table terms">.*?</table>', markup):
            *terms, total = numbers_of("data-term", table)
            tables += 1
            assert sum(terms) == pytest.approx(total)
            if name in ("weight", "probability"):
                total = numbers_of("data-term", table.partition('"selected"')[2])[0] / total
            assert total == pytest.approx(value, rel=1e-4, abs=1e-4), name
    assert tables > 20


def test_without_weights_a_product_offers_the_model_and_still_leads_back(scene_at):
    markup = draw(scene_at("lang=en&value=q.6.1.3.5"), "drawer.contents")
    assert 'data-action="load-model"' in markup
    assert any(re.fullmatch(r"value=ln1\.6\.\d+\.3", to) for to in values_of("data-set", markup))


def test_an_id_that_the_course_example_lacks_is_named(scene_at):
    markup = draw(scene_at("source=course&value=logit.6.7"), "drawer.contents")
    assert 'role="alert"' in markup
    assert "id 7 " in markup


def test_the_atlas_finds_the_known_heads(scene_at):
    scene = scene_at("lang=en&kind=induction")
    assert spelled(ranked_heads(scene.model.head_scores, "previous"))[0] == "5/12"
    assert (
        named_heads(scene.model.head_scores, "rare")
        == named_heads(scene.model.head_scores, "split")
        == []
    )
    markup = draw(scene, "atlas.heads")
    framed = re.findall(r'class="thumbnail named"[^>]*data-atlas-head="(.*?)"', markup)
    assert framed == ["6/2", "6/6", "7/10", "8/3", "8/11"]
    assert len(values_of("data-atlas-head", markup)) == 144


def test_the_course_examples_atlas_frames_only_what_was_designed(scene_at):
    scene = scene_at("lang=ar")
    for kind in KINDS:
        markup = draw(scene, "atlas.heads", kind=kind)
        assert markup.count("thumbnail named") == (0 if kind == "induction" else 12)
        assert values_of("data-provenance", markup) == ["illustrative", "measured"]


def test_each_kind_is_plotted_against_depth(scene_at):
    markup = draw(scene_at("lang=en"), "depth.plots")
    plots = dict(re.findall(r'data-depth-of="(\w+)">(.*?)</figure>', markup))
    assert list(plots) == list(KINDS)
    assert "peaks in block 5" in plots["previous"]
    assert [kind for kind in plots if 'class="designed"' not in plots[kind]] == ["induction"]


def test_the_recorded_lens_matches_transformers(scene_at, gpt2_model):
    recorded = [run for run in RUNS if run["text"] in [e.text for e in gpt2_model.card.examples]]
    assert len(recorded) > 2
    for run in recorded:
        markup = draw(scene_at(fragment(text=run["text"])), "lens.guesses")
        assert numbers_of("data-lens-id", markup) == run["logit_lens_best_id_after_each_block"]


def test_the_votes_shown_add_up_to_a_logit_or_to_a_difference(scene_at):
    scene, run = scene_at("lang=en"), run_of("Data")
    (best, _, third, *_), logits = run["top_ids"], run["top_logits"]
    for chosen, expected in [
        ({}, logits[0]),
        ({"versus": best}, logits[0]),
        ({"candidate": third, "versus": best}, logits[2] - logits[0]),
    ]:
        markup = draw(scene, "votes.ballot", **chosen)
        assert sum(numbers_of("data-vote", markup)) == pytest.approx(expected, abs=0.01)
    assert OFFER in draw(scene, "votes.ballot", candidate=7)


def test_the_experiment_breaks_copying_and_its_control_does_not(scene_at):
    links = values_of("data-set", draw(scene_at("lang=en"), "switches.experiments"))
    broken, control = (draw(scene_at(link, live=True), "switches.board") for link in links)
    assert numbers_of("data-before", broken) == pytest.approx([0.405], abs=0.001)
    assert numbers_of("data-after", broken) == pytest.approx([0.052], abs=0.001)
    assert numbers_of("data-after", control)[0] > 0.25
    assert broken.count('aria-pressed="true"') == control.count('aria-pressed="true"') == 5


def test_a_switch_changes_only_its_own_part(scene_at):
    markup = draw(scene_at("lang=en&off=h2.3,m4"), "switches.board")
    changes = {
        part: to for to, part in re.findall(r'data-set="([^"]*)"[^>]*?-switch="(.*?)"', markup)
    }
    assert len(changes) == 12 * 14 + 1
    assert (changes["m4"], changes["b1"]) == ("off=h2.3", "off=h2.3,m4,b1")
    assert OFFER in markup
    assert "data-after" not in markup


def test_what_is_off_is_marked_in_every_view(scene_at):
    scene = scene_at("text=واحد اثنان&off=h1.2,b3", live=True, tiny=True)
    drawn = {name: draw(scene, name) for name in (*PANELS, "console.given")}
    assert all("data-altered" in markup for markup in drawn.values())
    assert drawn["atlas.heads"].count(" silent") == 1 + 5
    assert drawn["votes.ballot"].count(" silent") == 1 + 5 + 1


@pytest.mark.parametrize("name", ["lens.guesses", "votes.ballot", "switches.board"])
def test_the_course_example_offers_the_model_where_it_needs_weights(name, scene_at):
    assert values_of("data-set", draw(scene_at("lang=ar"), name)) == ["source=model"]


@pytest.mark.parametrize("text", HARD_TEXTS, ids=range(len(HARD_TEXTS)))
def test_any_text_stays_text_with_another_model(text, scene_at):
    scene = scene_at(fragment(lang="ar", text=text, value="z.1.1.1.1"), live=True, tiny=True)
    for name in (*PANELS, "drawer.contents"):
        markup = draw(scene, name)
        assert "data-provenance" in markup
        assert not re.search("<b>|</script|<img src=x|[\ufffd\u202e\0]|\\bnan\\b", markup), name


def test_the_listings_are_the_source_that_runs():
    shown = words_of(listings())
    assert tuple(FUNCTIONS) == STAGES == tuple(values_of("data-listing", listings()))
    for function in (function for functions in FUNCTIONS.values() for function in functions):
        assert " ".join(inspect.getsource(function).split()) in " ".join(shown.split())


def test_live_weights_are_never_passed_off_as_a_recordings(scene_at, gpt2_weights):
    scene = replace(scene_at("lang=en"), weights=gpt2_weights)
    assert "compressed" not in draw(scene, "votes.ballot", live="ready")
    assert "compressed" in draw(scene, "votes.ballot", live="ready", versus=7)
    assert "data-term" not in draw(scene, "drawer.contents", live="ready", value=Address("q"))


@pytest.mark.parametrize(("setting", "invented"), [("k=5", False), ("k=6", True), ("p=0.6", True)])
def test_a_probability_that_rests_on_invented_logits_is_starred(setting, invented, scene_at):
    scene = scene_at(f"lang=en&source=course&value=probability.6.38350&{setting}")
    markup = draw(scene, "drawer.contents")
    assert ("%*" in markup) == invented
    assert ("published" in values_of("data-provenance", markup)) != invented


@pytest.mark.parametrize("value", ["weight.6.7.1.1", "q.7.1.1.1"])
def test_a_number_of_a_drawn_token_waits_for_the_model(value, scene_at):
    scene, drawn = scene_at("lang=en"), {"added": (38350,), "value": Address.parse(value)}
    assert OFFER in draw(scene, "drawer.contents", **drawn)
    assert 'class="working"' in draw(scene, "drawer.contents", live="ready", **drawn)


@pytest.mark.parametrize(
    ("scores", "off"), [([0.9, 0.1, 0.2], ["h1.1", "h1.2"]), ([0.9, 0.8, 0.2], ["h1.1,h1.2"])]
)
def test_the_control_never_switches_off_an_induction_head(scores, off, scene_at):
    scene = replace(scene_at("lang=en"), head_scores={"induction": np.array([scores])})
    links = values_of("data-set", draw(scene, "switches.experiments"))
    assert [re.search("off=([^&]*)", link)[1] for link in links] == off


def test_a_link_keeps_the_language_in_a_new_tab(scene_at):
    scene = scene_at("lang=ar&source=model&value=dot.2.1.1.1")
    for name in ("atlas.heads", "votes.ballot", "switches.experiments", "drawer.contents"):
        addresses = values_of("href", draw(scene, name))
        assert addresses and all(address.startswith("#lang=ar&") for address in addresses), name
