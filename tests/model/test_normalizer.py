"""The Arabic model's tokenizer, which gives a text its plain spelling before it cuts it."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.hard_texts import HARD_TEXTS
from tests.oracle import read_oracle
from tpath_browser.build.models.prepare import ARABIC_MODEL
from tpath_browser.model.normalizer import WHITE_SPACE, normalised, respellings


def between(first, last):
    return st.characters(min_codepoint=first, max_codepoint=last, exclude_categories=["Cn"])


INVISIBLE = "\xad\u061c\u180e\u200b\u200c\u200d\u200e\u200f\u202b\u202c\u2060\u2067\ufeff\x1c"
PIECES = st.one_of(
    st.sampled_from("الكتاب في من إلى ا و ي ه ی ک ٱ ـ é e 's ½ ٣ ۴ 7 ، . 😀".split()),
    between(0x064B, 0x065F),  # marks, with the hamzas that join a letter
    between(0x0600, 0x06FF),
    between(0xFB50, 0xFDFF),  # presentation forms
    between(0xFE70, 0xFEFC),
    st.sampled_from(INVISIBLE),
    st.sampled_from(WHITE_SPACE),
    st.just(" "),
)


@pytest.fixture(scope="module")
def ours(library_of):
    return library_of("arabic").model(None).tokenizer


@pytest.fixture(scope="module")
def theirs():
    return read_oracle(Path(ARABIC_MODEL))


@pytest.mark.parametrize("text", [*HARD_TEXTS, "", "ـ", "ﷺ", "ا\u0655لى", "ا\u200d\u0654"])
def test_ids_equal_hugging_faces(text, ours, theirs):
    assert ours.encode(text) == theirs(text)


@settings(max_examples=1000)
@given(st.lists(PIECES, max_size=25).map("".join))
def test_any_arabic_gets_hugging_faces_ids(ours, theirs, text):
    assert ours.encode(text) == theirs(text)


def test_respellings_name_each_changed_character_once_and_in_order(ours):
    changes = respellings("کِتـــابی ﻻ\u200f ٣\xa0إلى", ours.rules)
    assert list(changes.items()) == [
        *[("ک", "ك"), ("\u0650", ""), ("ـ", ""), ("ی", "ي"), ("ﻻ", "لا")],
        *[("\u200f", ""), ("٣", "3"), ("\xa0", " ")],
    ]


@pytest.mark.parametrize(
    "rules", [[], [["first_space"]], [["strip_left"], ["strip_right"], ["prepend", "▁"]]]
)
def test_what_is_added_around_a_text_is_no_respelling(rules):
    assert respellings(" a|b ", rules) == {}
    assert normalised("", rules) == ""


def test_a_replacement_is_plain_text():
    assert normalised("a-b", [["replace", "-", r"\1\n"]]) == r"a\1\nb"
