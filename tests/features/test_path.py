import re

import numpy as np
import pytest

from tests.hard_texts import HARD_TEXTS
from tests.reference import run_of
from tpath_browser.app.link import fragment
from tpath_browser.features.path.diagram import diagram
from tpath_browser.ui.dependency_tracking import Drawing
from tpath_browser.ui.panels import draw_panel

ARABIC = run_of("تصوير")


def ribbons(markup):
    found = re.findall(r'data-from="(\d+)" data-to="(\d+)" data-weight="([\d.]+)"', markup)
    return {(int(to), int(source)): float(weight) for source, to, weight in found}


def test_a_ribbon_is_as_wide_as_its_weight(scene_at):
    markup = draw_panel(scene_at("lang=en&block=12&head=9"), "path.ribbons.every")
    weights = ribbons(markup)
    expected = run_of("Data")["last_attention_row"]["block12_head9"]
    assert [weights[6, source] for source in range(1, 7)] == pytest.approx(expected, abs=0.001)
    widths = np.array([float(width) for width in re.findall(r"v([\d.]+)", markup)])
    assert widths / widths[0] == pytest.approx(list(weights.values()), abs=0.001)


def test_to_a_word_is_the_sum_and_from_a_word_the_mean(scene_at):
    scene = scene_at(fragment(text=ARABIC["text"]))
    weights, pattern = ribbons(draw_panel(scene, "path.ribbons.every")), scene.block.pattern[0]
    assert sorted({to for to, _ in weights}) == [6, 13, 21, 31, 33]
    assert weights[31, 13] == pytest.approx(pattern[21:31, 6:13].sum(axis=1).mean(), abs=1e-5)


@pytest.mark.parametrize("opening", ["word=4", "token=23"])
def test_a_group_opens_to_its_tokens(opening, scene_at):
    markup = draw_panel(
        scene_at(f"{fragment(text=ARABIC['text'])}&{opening}"), "path.lane_labels.labels"
    )
    lanes = [int(number) for number in re.findall(r'data-token="(\d+)"', markup)]
    assert lanes == [6, 13, 21, *range(22, 32), 33]


def test_the_sentence_gives_the_two_largest_weights(scene_at):
    sentence = draw_panel(scene_at("lang=en&block=3&head=5"), "path.caption.sentence").striptags()
    assert sentence == "In this head, ␣to draws 56% from powers and 21% from Data."


def test_survivors_beyond_the_list_are_summed(scene_at):
    text = draw_panel(scene_at("lang=en&t=1&p=0.9"), "path.candidates.column").striptags()
    assert "287 others" in text
    assert sum(map(float, re.findall(r"([\d.]+)%", text))) == pytest.approx(100, abs=0.3)


@pytest.mark.parametrize(
    ("link", "live", "kinds", "words"),
    [
        ("lang=en", False, {"measured", "calculated"}, "Measured on GPT-2"),
        ("lang=en&text=Hi", True, {"measured", "calculated"}, "compressed copy of GPT-2"),
        ("lang=en&off=m1", True, {"measured", "calculated"}, "with parts switched off"),
        ("lang=ar", False, {"illustrative", "published", "calculated"}, "محسوب من قيم توضيحية"),
        ("lang=ar&token=2", False, {"illustrative", "calculated"}, "توضيحي"),
    ],
)
def test_chips_follow_the_data(link, live, kinds, words, scene_at):
    markup = draw_panel(scene_at(link, live=live), "path.caption.provenance")
    assert set(re.findall(r'data-provenance="(\w+)"', markup)) == kinds
    assert words in markup.striptags()


@pytest.mark.parametrize("text", HARD_TEXTS)
@pytest.mark.parametrize("live", [False, True])
def test_any_text_stays_text_on_any_model(text, live, scene_at):
    scene = scene_at(fragment(text=text, lang="ar", token=1), live=live, tiny=True)
    markup = str(diagram(scene, None))
    assert not re.search(
        "</script|<b>&|<img src=x|\ufffd|\u202e|\\bnan", re.sub('base64,[^"]*', "", markup)
    )
    assert ("data-candidate-id" in markup) == live


def test_a_panel_is_out_of_date_only_when_what_it_read_changed(scene_at):
    scene = scene_at("lang=en")
    candidates, ribbon = (
        Drawing(scene, f"path.{n}") for n in ("candidates.column", "ribbons.every")
    )
    scene.state = scene_at("lang=en&t=2").state
    assert (candidates.is_current(scene), ribbon.is_current(scene)) == (False, True)
    scene.state = scene_at("lang=en&head=2").state
    assert (candidates.is_current(scene), ribbon.is_current(scene)) == (True, False)
    scene.run = scene_at("lang=en&text=Hi").run
    assert not candidates.is_current(scene)
