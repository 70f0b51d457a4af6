import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import escape

from tests.hard_texts import HARD_TEXTS
from tpath_browser.ui.labels import candidate_label, token_labels, word_spans
from tpath_browser.ui.numbers import decimal_text, percent_text

JOINER = "\u200d"
UNSHOWN = re.compile("[\ufffd\x00-\x1f\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def texts(*pieces):
    return [label.text for label in token_labels(pieces)]


def test_half_a_letter_shows_its_bytes_and_the_letter():
    assert texts(b" \xd8", b"\xae") == ["␣‹D8›(خ)", "‹AE›(خ)"]


def test_bytes_that_complete_nothing_stay_bytes():
    assert texts(b"\xd8", b"a", b"\xae\xd8") == ["‹D8›", "a", "‹AE D8›"]


def test_a_candidate_shows_the_letter_that_it_completes():
    assert candidate_label("من".encode() + b" \xd8", b"\xab").text == "‹AB›(ث)"


def test_a_words_pieces_keep_their_joined_forms():
    first, second, third = token_labels(tuple(s.encode() for s in ("المستخدم", "ين", " دار")))
    assert first.segments[-1].text.endswith(JOINER)
    assert second.segments[0].text == JOINER + "ين"
    assert JOINER not in str(escape(third))
    assert JOINER not in str(escape(token_labels(("د".encode(), "ار".encode()))[1]))


def test_what_is_invisible_gets_a_name():
    assert texts(b"\n\t", "\u202e".encode(), "\ufffd".encode()) == ["↵⇥", "[RLO]", "[U+FFFD]"]
    assert texts("َ".encode()) == ["◌َ"]


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.lists(st.binary(min_size=1, max_size=5) | st.sampled_from(HARD_TEXTS).map(str.encode)))
def test_any_bytes_make_harmless_visible_labels(pieces):
    for label in token_labels(tuple(pieces)):
        markup = str(escape(label))
        assert label.text
        assert not UNSHOWN.search(html.unescape(markup))
        assert set(re.findall(r"</?(\w+)", markup)) <= {"bdi", "span"}


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("تصوير البيانات يمكّن المستخدمين من", [6, 7, 8, 10, 2]),
        ("واحد اثنان ثلاثة واحد اثنان", [4, 6, 6, 4, 6]),
        ("one\ntwo  three", [1, 1, 1, 2]),
    ],
)
def test_tokens_group_into_words(text, sizes, tokenizer):
    pieces = [tokenizer.piece(token) for token in tokenizer.encode(text)]
    assert [len(span) for span in word_spans(pieces)] == sizes


def test_only_the_impossible_reads_zero_and_only_the_certain_a_hundred():
    shown = [percent_text(share) for share in (0, 1e-300, 0.0004, 0.5464, 0.99999, 1)]
    assert shown == ["0%", "<0.1%", "<0.1%", "54.6%", ">99.9%", "100%"]


def test_signs():
    shown = [decimal_text(value) for value in (-136.68, -0.001, float("-inf"))]
    assert shown == ["−136.68", "0.00", "−∞"]
