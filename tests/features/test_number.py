"""The drawer that explains a number. test_worked_lines.py checks its arithmetic."""

import re
from dataclasses import replace
from random import Random

import pytest

from tests.addresses import NAMES, any_address
from tests.hard_texts import HARD_TEXTS
from tests.markup import draw, values_of
from tpath_browser.app.link import fragment
from tpath_browser.app.state import State
from tpath_browser.features.lab.number import VALUE
from tpath_browser.model.activations import ACTIVATIONS, Address
from tpath_browser.ui.panels import draw_panel


def drawer(scene, changes=None):
    changed = replace(scene, state=scene.state | (changes or {}))
    return str(draw_panel(changed, "lab.number.drawer.contents"))


@pytest.mark.parametrize(
    ("link", "live"),
    [("lang=en", False), ("lang=ar", False), ("lang=ar&text=Data visualization&off=h1.1,m2", True)],
)
def test_every_number_says_where_it_came_from(link, live, scene_at):
    scene, random = scene_at(link, live=live), Random(0)
    for name in NAMES * 2:
        address = any_address(scene, name, random)
        markup = drawer(scene, {VALUE: address})
        assert values_of("data-explains", markup) == [str(address)]
        assert "data-provenance" in markup
        assert scene.source.has_weights == ('data-provenance="measured"' in markup)
        assert live == ("data-altered" in markup)


@pytest.mark.parametrize("name", [name for name, row in ACTIVATIONS.items() if row.inputs])
def test_every_input_of_a_number_can_be_followed(name, scene_at):
    scene = scene_at("lang=en")
    index = int(scene.ranking(5).ids[1]) if ACTIVATIONS[name].of_the_vocabulary else 1
    markup = drawer(scene, {VALUE: Address(name, 5, index, 2, 3).named(name)})
    assert set(re.findall(r'data-set="value=(\w+)\.', markup)) >= set(ACTIVATIONS[name].inputs)


def test_a_new_activation_of_a_known_kind_needs_only_its_row(scene_at, monkeypatch):
    row = ACTIVATIONS["resid_mid"]._replace(name="both", inputs=("attn_out", "mlp_out"))
    monkeypatch.setitem(ACTIVATIONS, "both", row)
    markup = drawer(scene_at("lang=en"), {VALUE: Address("both")})
    assert {"value=attn_out.1.1.1", "value=mlp_out.1.1.1"} <= set(values_of("data-set", markup))
    assert 'class="filled"' in markup


def test_without_weights_a_product_offers_the_model_and_still_leads_back(scene_at):
    markup = drawer(scene_at("value=q.6.1.3.5"))
    assert 'data-action="load-model"' in markup
    assert any(re.fullmatch(r"value=ln1\.6\.\d+\.3", to) for to in values_of("data-set", markup))


def test_an_id_that_the_course_example_lacks_is_named(scene_at):
    markup = drawer(scene_at("source=course&value=logit.6.7"))
    assert 'role="alert"' in markup
    assert "id 7 " in markup


@pytest.mark.parametrize("text", HARD_TEXTS, ids=range(len(HARD_TEXTS)))
def test_any_text_stays_text(text, scene_at):
    link = fragment(lang="ar", text=text, value="z.1.1.1.1")
    markup = drawer(scene_at(link, live=True, model="tiny"))
    assert "data-provenance" in markup
    assert not re.search("<b>|</script|<img src=x|[\ufffd\u202e\0]|\\bnan\\b", markup)


@pytest.mark.parametrize(
    ("value", "shown", "multiplies"),
    [("probability.6.38350", "54.64%", False), ("logit.6.38350", "−135.94", True)],
)
def test_a_number_does_not_change_by_being_selected(value, shown, multiplies, scene_at):
    link = "lang=en&open=output"
    before, after = scene_at(link, live=True), scene_at(f"{link}&value={value}", live=True)
    assert f"value={value}" in values_of("data-set", draw(before, "stages.output.view"))
    assert draw(after, "stages.output.view") == draw(before, "stages.output.view")
    markup = drawer(after)
    assert shown in markup.partition('class="amount"')[2].partition("</p>")[0]
    assert ("compressed copy of" in markup) == ("exact weights" in markup) == multiplies


@pytest.mark.parametrize(("setting", "invented"), [("k=5", False), ("k=6", True), ("p=0.6", True)])
def test_a_probability_that_rests_on_invented_logits_is_starred(setting, invented, scene_at):
    markup = drawer(scene_at(f"source=course&value=probability.6.38350&{setting}"))
    assert ("%*" in markup) == invented
    assert ("published" in values_of("data-provenance", markup)) != invented


@pytest.mark.parametrize("value", ["weight.6.7.1.1", "q.7.1.1.1"])
def test_a_number_of_a_drawn_token_waits_for_the_model(value, scene_at):
    scene, drawn = scene_at("lang=en"), {State.added: (38350,), VALUE: Address.parse(value)}
    assert 'class="offer"' in drawer(scene, drawn)
    assert 'class="working"' in drawer(scene, drawn | {State.live: "ready"})


def test_a_link_keeps_the_language_in_a_new_tab(scene_at):
    addresses = values_of("href", drawer(scene_at("lang=ar&source=model&value=dot.2.1.1.1")))
    assert addresses and all(address.startswith("#lang=ar&") for address in addresses)
