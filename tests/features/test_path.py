import re

import numpy as np
import pytest

from tests.hard_texts import HARD_TEXTS
from tests.markup import numbers_of, with_state, words_of
from tests.reference import run_of
from tpath_browser.app.link import fragment
from tpath_browser.app.state import State
from tpath_browser.features.path.diagram import diagram
from tpath_browser.ui.dependency_tracking import Drawing
from tpath_browser.ui.panels import draw_panel

ARABIC = run_of("تصوير")
GUESSES = "path.guesses.table_of_guesses"


def ribbons(markup):
    found = re.findall(r'data-from="(\d+)" data-to="(\d+)" data-weight="([\d.]+)"', markup)
    return {(int(to), int(source)): float(weight) for source, to, weight in found}


def guesses(scene):
    """Each row's name, the model's probability and the chance of being drawn, as they read."""
    rows = re.findall(r"<tr [^>]*>(.*?)</tr>", draw_panel(scene, GUESSES))
    return [tuple(map(words_of, re.findall(r"<t[hd][^>]*>(.*?)</t[hd]>", row))) for row in rows]


def share(reading):
    return 0 if reading == "cut" else float(reading.strip("<>%*"))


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
    assert sentence == "In this head, the attention of ␣to goes 56% to powers and 21% to Data."


def test_the_models_own_probability_stands_beside_the_chance(scene_at):
    link = fragment(text="The capital of Egypt is")
    rows, hot = (guesses(scene_at(each, live=True)) for each in (link, f"{link}&t=2&k=0"))
    ((own, chance),) = (row[1:] for row in rows if row[0] == "␣Cairo")
    assert own == "5.5%"
    assert share(chance) == pytest.approx(19.8, abs=0.15)  # as read from the compressed weights
    assert (rows[-1][0], rows[-1][2]) == ("50,252 other tokens", "cut")
    assert [row[:2] for row in hot] == [row[:2] for row in rows]


@pytest.mark.parametrize("sampling", ["", "t=1&p=0.9", "t=2&k=0", "k=2", "k=40", "t=0", "token=1"])
@pytest.mark.parametrize(
    ("link", "model"), [("lang=en", "gpt2"), ("lang=en", "arabic"), ("source=course", "tiny")]
)
def test_the_rows_and_the_others_add_up_in_both_columns(link, model, sampling, scene_at):
    names, *columns = zip(*guesses(scene_at(f"{link}&{sampling}", model=model)), strict=True)
    assert "other token" in names[-1]
    for column in columns:
        assert sum(map(share, column)) == pytest.approx(100, abs=0.3)


def test_with_no_filter_at_temperature_1_the_columns_agree(scene_at):
    _, own, chances = zip(*guesses(scene_at("t=1&k=0", model="tiny")), strict=True)
    assert own == chances


@pytest.mark.parametrize(
    ("link", "names_starred", "shares_starred"),
    [
        ("lang=ar&source=course", True, True),
        ("lang=en&source=course", False, True),  # published tokens, but no whole vocabulary
        ("lang=ar", False, False),
    ],
)
def test_what_is_invented_is_starred(link, names_starred, shares_starred, scene_at):
    *rows, _ = guesses(scene_at(link, model="tiny"))
    assert {(name.endswith("*"), own.endswith("*")) for name, own, _ in rows} == {
        (names_starred, shares_starred)
    }


def test_the_token_that_came_next_is_marked_whatever_its_rank(scene_at):
    ranks = set()
    for token in range(1, 6):
        scene = scene_at(f"token={token}")
        markup, following = draw_panel(scene, GUESSES), scene.run.ids[token]
        marked = re.findall(r'<tr data-candidate-id="(\d+)"[^>]* class="came"', markup)
        assert marked == [str(following)]
        assert "came next" in markup
        ranks.add(numbers_of("data-candidate-id", markup).index(following))
    assert {0, 5} <= ranks  # a favourite, and one below the listed five
    assert "came" not in draw_panel(scene_at(), GUESSES)


def test_a_drawn_token_is_marked_before_it_has_been_run(scene_at):
    scene = scene_at("source=course", model="tiny")
    drawn = int(scene.ranking().ids[1])
    markup = draw_panel(with_state(scene, {State.added: (drawn,)}), GUESSES)
    assert re.findall(r'id="(\d+)"[^>]* class="came"', markup) == [str(drawn)]


@pytest.mark.parametrize(
    ("link", "live", "kinds", "words"),
    [
        ("lang=en", False, {"measured"}, "Measured on GPT-2"),
        ("lang=en&text=Hi", True, {"measured"}, "compressed copy of GPT-2"),
        ("lang=en&off=m1", True, {"measured"}, "with parts switched off"),
        ("lang=ar", False, {"measured"}, "العربي"),
        (
            "lang=ar&source=course",
            False,
            {"illustrative", "published", "calculated"},
            "منشور في",
        ),
        (
            "lang=ar&source=course&token=2",
            False,
            {"illustrative", "calculated"},
            "محسوب من قيم توضيحية",
        ),
    ],
)
def test_chips_follow_the_data(link, live, kinds, words, scene_at):
    markup = draw_panel(scene_at(link, live=live), "path.guesses.provenance")
    assert set(re.findall(r'data-provenance="(\w+)"', markup)) == kinds
    assert words in markup.striptags()


@pytest.mark.parametrize("text", HARD_TEXTS)
@pytest.mark.parametrize("live", [False, True])
def test_any_text_stays_text_on_any_model(text, live, scene_at):
    scene = scene_at(fragment(text=text, lang="ar", token=1), live=live, model="tiny")
    markup = str(diagram(scene, None, None))
    assert not re.search(
        "</script|<b>&|<img src=x|\ufffd|\u202e|\\bnan", re.sub('base64,[^"]*', "", markup)
    )
    assert ("data-candidate-id" in markup) == live


def test_a_panel_is_out_of_date_only_when_what_it_read_changed(scene_at):
    scene = scene_at("lang=en")
    candidates, ribbon = (
        Drawing(scene, f"path.{n}") for n in ("guesses.table_of_guesses", "ribbons.every")
    )
    scene.state = scene_at("lang=en&t=2").state
    assert (candidates.is_current(scene), ribbon.is_current(scene)) == (False, True)
    scene.state = scene_at("lang=en&head=2").state
    assert (candidates.is_current(scene), ribbon.is_current(scene)) == (True, False)
    scene.run = scene_at("lang=en&text=Hi").run
    assert not candidates.is_current(scene)
