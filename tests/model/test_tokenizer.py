import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.hard_texts import HARD_TEXTS
from tests.oracle import read_oracle
from tests.reference import RUNS
from tpath_browser.build.models.vocabulary import read_vocabulary
from tpath_browser.model.tokenizer import Tokenizer, chunks

# Unassigned characters are left out: each Unicode version assigns some, and so changes their class.
CHARACTERS = st.characters(exclude_categories=("Cs", "Cn"))
FRAGMENTS = st.sampled_from([" ", "  ", "\n", "'s", "'ll", "'", "the", "ال", "ين", "َ", "12", "_"])
TEXTS = st.lists(CHARACTERS | FRAGMENTS, max_size=40).map("".join)


@pytest.fixture(scope="module")
def oracle(gpt2_folder):
    return read_oracle(gpt2_folder)


@pytest.mark.parametrize("text", HARD_TEXTS + [run["text"] for run in RUNS])
def test_ids_equal_hugging_faces(text, tokenizer, oracle):
    assert tokenizer.encode(text) == oracle(text)


@settings(max_examples=1500, derandomize=True, deadline=None)
@given(TEXTS)
def test_any_text_gets_hugging_faces_ids_and_comes_back_whole(tokenizer, oracle, text):
    ids = tokenizer.encode(text)
    assert ids == oracle(text)
    assert tokenizer.decode(ids) == text.encode()


@pytest.mark.parametrize("word", ["a" * 10_000, "المستخدمين" * 1000, "ab" * 2500 + "=" * 5000])
def test_one_very_long_word(word, tokenizer, oracle):
    assert tokenizer.encode(word) == oracle(word)


def test_a_typed_end_of_text_is_ordinary_text(tokenizer):
    assert tokenizer.piece(50256) == b"<|endoftext|>"
    assert 50256 not in tokenizer.encode("<|endoftext|>")


def test_chunks():
    assert chunks("We'll go  x²") == ["We", "'ll", " go", " ", " x", "²"]


@pytest.mark.parametrize("text", HARD_TEXTS)
def test_another_vocabulary(text, tiny_folder, tiny_weights):
    ours = Tokenizer(read_vocabulary(tiny_folder, "tiny", tiny_weights.config.vocabulary))
    assert ours.encode(text) == read_oracle(tiny_folder)(text)
