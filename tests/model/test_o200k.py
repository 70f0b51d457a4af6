import pytest

from tests import reference
from tpath_browser.build.models.o200k import prepare_o200k
from tpath_browser.model.o200k import O200k
from tpath_browser.sources.example.sentences import SENTENCES
from tpath_browser.sources.wire.packing import decompress

IDS = dict(reference.read("o200k")["texts"])


@pytest.fixture(scope="module")
def o200k():
    return O200k(decompress(prepare_o200k().file.read_bytes()))


def test_ids_equal_js_tiktokens(o200k):
    assert {text: o200k.encode(text) for text in IDS} == IDS


def test_the_arabic_course_sentence_is_nine_tokens(o200k):
    assert len(o200k.encode(SENTENCES["ar"].text)) == 9


def test_white_space_is_unicodes_and_not_javascripts(o200k):
    """The two differ in these two characters alone, so the reference has neither."""
    assert o200k.chunks("!\x85!") == ["!", "\x85", "!"]
    assert o200k.chunks("!\ufeff!") == ["!\ufeff!"]


@pytest.mark.parametrize("sentence", SENTENCES.values(), ids=SENTENCES)
def test_the_lessons_sentences_come_ready_cut(sentence, o200k, library_of):
    expected = [o200k.piece(token) for token in IDS[sentence.text]]
    assert library_of("arabic").o200k.pieces(sentence.text) == expected
