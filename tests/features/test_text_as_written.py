"""Text as people write it: look-alikes, half letters, repeats and long words."""

import re
from urllib.parse import quote

import pytest

from tests.markup import draw, values_of, words_of
from tpath_browser.app.link import fragment

LIST = "List: apple tiger cloud violin spoon river apple tiger cloud violin spoon"
NINE_WORDS = "ذهب الطالب إلى الجامعة في الصباح ثم عاد مسرعاً"
COURSE_SENTENCE = "تصوير البيانات يمكّن المستخدمين من"
PANELS = {"text": "page.notices.other_spelling", "split": "lesson.merging.playground"}


@pytest.mark.parametrize("key", PANELS)
@pytest.mark.parametrize(
    ("typed", "named", "plain"),
    [
        ("ﻣﺮﺣﺒﺎ", "U+FEE3", "مرحبا"),
        ("فی البيت", "U+06CC", "في البيت"),
        ("the ﬁrst", "U+FB01", "the first"),
        ("one\u00a0two\u200f", "U+200F", "one two"),
        (quote("مرحبا بك"), "% codes", "مرحبا بك"),
    ],
)
def test_a_look_alike_is_named_and_its_plain_spelling_offered(typed, named, plain, key, scene_at):
    markup = draw(scene_at(fragment(**{key: typed})), PANELS[key])
    assert named in words_of(markup)
    assert {fragment(split=plain), plain} & {*values_of("data-(?:set|text)", markup)}


def test_the_offer_says_what_the_look_alikes_cost(scene_at):
    assert "6 tokens in place of 15" in words_of(draw(scene_at("text=ﻣﺮﺣﺒﺎ"), PANELS["text"]))


@pytest.mark.parametrize(
    "link",
    [
        "text=مرحبا",
        "text=این یک کتاب بزرگ است",
        "text=100%25",
        "text=mc² and ½",
        "text=علّمه محم\u0651\u064eد",
        "model=arabic&text=ﻣﺮﺣﺒﺎ",
    ],
)
def test_nothing_is_offered_for_plain_text_or_what_the_tokenizer_mends(link, scene_at):
    assert draw(scene_at(link), PANELS["text"]) == ""


def test_bytes_among_the_guesses_are_explained(scene_at):
    arabic, english = (
        draw(scene_at(link), "path.guesses.table_of_guesses")
        for link in (fragment(text=COURSE_SENTENCE), "")
    )
    assert "part of a letter" in arabic and "part of a letter" not in english


def test_the_matrices_of_arabic_on_gpt2_are_labelled_by_word(scene_at):
    markup = draw(scene_at(fragment(text=COURSE_SENTENCE)), "stages.attention.view")
    keys = re.search(r'class="keys"[^>]*>(.*?)</div>', markup)[1]
    assert words_of(keys).replace("␣", " ") == COURSE_SENTENCE
    assert values_of("style", keys)[-1].endswith("/34")


@pytest.mark.parametrize("pin", [None, 100])
def test_tokens_are_shown_from_the_start_and_never_cut_inside_a_word(pin, scene_at):
    scene = scene_at(fragment(text=" ".join([NINE_WORDS] * 3), token=pin))
    tiles = re.findall(r'"tile"[^>]* data-set="token=(\d+)"', draw(scene, "stages.tokens.view"))
    first, last = int(tiles[0]), int(tiles[-1])
    assert first == 1 if pin is None else first < pin < last
    assert first == 1 or scene.pieces[first - 1].startswith(b" ")
    assert scene.pieces[last].startswith(b" ")


def test_a_repeated_token_carries_its_position(scene_at):
    scene = scene_at(fragment(text=LIST, value="z.13.1.6.6"))
    rows = re.findall(r'<th scope="row"[^>]*>(.*?)</th>', draw(scene, "lab.number.drawer.contents"))
    names = [words_of(row) for row in rows]
    assert {"␣apple3", "␣apple9"} <= set(names)
    assert len(set(names)) == len(names)


@pytest.mark.parametrize("link", ["source=course&added=38350", "added=38350"])
def test_a_press_that_draws_the_same_token_again_says_so(link, scene_at):
    words = words_of(draw(scene_at(link), "lesson.generation.generation"))
    assert "Draw this token again" in words and "Go round once" not in words


def test_beside_a_pinned_tokens_guesses_it_says_which_ones_the_draw_uses(scene_at):
    words = words_of(draw(scene_at("token=2&t=0"), "path.guesses.table_of_guesses"))
    assert "drawn from the guesses after the last one" in words


def test_a_script_without_spaces_has_a_lane_for_each_character(scene_at):
    markup = draw(scene_at("text=我今天在图书馆学习自然语言处理。"), "path.lane_labels.labels")
    assert (
        "".join(re.findall(r'data-token="\d+"[^>]* title="(.)"', markup))
        == "我今天在图书馆学习自然语言处理。"
    )


def test_tiles_follow_most_of_the_letters_and_are_never_translated(scene_at):
    scene = scene_at("lang=en&text=GPT هو نموذج لغوي كبير")
    tiles, box = draw(scene, "stages.tokens.view"), draw(scene, "lesson.merging.playground")
    assert 'class="words" dir="rtl"' in tiles
    assert tiles.count('class="piece"') == tiles.count('class="piece" translate="no"') > 0
    (field,) = re.findall("<textarea[^>]*>", box)
    assert (values_of("dir", field), values_of("translate", field)) == (["rtl"], ["no"])


def test_a_last_space_is_named_where_it_is_a_token_of_its_own(scene_at):
    assert values_of("data-text", draw(scene_at("text=It is cold. "), PANELS["text"])) == [
        "It is cold."
    ]
    assert draw(scene_at("model=arabic&text=الجو بارد "), PANELS["text"]) == ""
