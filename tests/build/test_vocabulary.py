"""Which tokenizers the build reads, and which it refuses."""

import json

import pytest
from tokenizers import Tokenizer as Theirs

from tests.hard_texts import HARD_TEXTS
from tests.oracle import read_oracle
from tests.tiny_model import VOCABULARY, write_tiny_tokenizer
from tpath_browser.build.errors import BuildError
from tpath_browser.build.models.vocabulary import read_vocabulary
from tpath_browser.model.tokenizer import Tokenizer

AS_WRITTEN = {"tokenizer_class": "PreTrainedTokenizerFast"}


def read(folder):
    return Tokenizer(read_vocabulary(folder, "tiny", VOCABULARY))


def contents(folder):
    return {name: array.tolist() for name, array in read(folder).arrays.items()}


def replacing(**pattern):
    return {"type": "Replace", "pattern": pattern, "content": "$1"}


def added(content, token, *, special):
    flags = dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized"), False)
    return {"id": token, "content": content, "special": special, **flags}


@pytest.mark.parametrize(
    "normalizer",
    [
        *({"type": form} for form in ("NFC", "NFD", "NFKC", "NFKD")),
        replacing(String="("),
        replacing(Regex="[a-cـ]+"),
        {"type": "Strip", "strip_left": True, "strip_right": False},
        {"type": "Strip", "strip_left": False, "strip_right": True},
        {"type": "Prepend", "prepend": "▁"},
    ],
    ids=str,
)
def test_a_normalizer_does_what_it_does_in_hugging_faces_library(normalizer, tmp_path):
    write_tiny_tokenizer(tmp_path, AS_WRITTEN, normalizer=normalizer)
    texts = ["", *HARD_TEXTS]
    assert list(map(read(tmp_path).encode, texts)) == list(map(read_oracle(tmp_path), texts))


@pytest.mark.parametrize(
    ("normalizer", "named"),
    [
        ({"type": "Lowercase"}, "Lowercase"),
        ({"type": "BertNormalizer"}, "BertNormalizer"),
        ({"type": "Sequence", "normalizers": [{"type": "NFC"}, {"type": "Nmt"}]}, "Nmt"),
        (replacing(Regex=r"\p{M}"), "Replace"),
        (replacing(Regex="[a-z&&aeiou]"), "Replace"),
        (replacing(String=""), "Replace"),
    ],
)
def test_an_unsupported_normalizer_is_refused_by_name(normalizer, named, tmp_path):
    with pytest.raises(BuildError, match=f"has a {named} normalizer"):
        read(write_tiny_tokenizer(tmp_path, AS_WRITTEN, normalizer=normalizer))


def test_a_normalizer_that_transformers_would_ignore_is_refused(tmp_path):
    with pytest.raises(BuildError, match="normalizer that its tokenizer_class ignores"):
        read(write_tiny_tokenizer(tmp_path, normalizer={"type": "NFKC"}))


def test_a_special_token_beyond_the_models_rows_is_dropped(tmp_path, tiny_folder):
    write_tiny_tokenizer(tmp_path, added_tokens=[added("<pad>", VOCABULARY, special=True)])
    assert contents(tmp_path) == contents(tiny_folder)


def test_an_added_token_that_text_can_give_is_refused(tmp_path):
    write_tiny_tokenizer(tmp_path, added_tokens=[added("word", VOCABULARY, special=False)])
    with pytest.raises(BuildError, match="added_tokens that are not special"):
        read(tmp_path)


def test_vocabulary_files_saved_on_windows_give_the_same_tokenizer(tmp_path, tiny_folder):
    single = write_tiny_tokenizer(tmp_path) / "tokenizer.json"
    model = json.loads(single.read_bytes())["model"]
    single.unlink()
    merges = "\r\n".join(["#version: 0.2", *map(" ".join, model["merges"]), ""])
    (tmp_path / "merges.txt").write_bytes(merges.encode("utf-8-sig"))
    (tmp_path / "vocab.json").write_text(json.dumps(model["vocab"]), "utf-8-sig")
    assert contents(tmp_path) == contents(tiny_folder)


def test_a_tokenizer_saved_by_the_newest_library_is_the_same(tmp_path, tiny_folder):
    path = str(write_tiny_tokenizer(tmp_path) / "tokenizer.json")
    Theirs.from_file(path).save(path)
    assert contents(tmp_path) == contents(tiny_folder)
