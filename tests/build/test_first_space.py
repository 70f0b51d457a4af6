"""`add_prefix_space` may stand in two files, and the tokenizer's class decides which counts."""

import pytest
from transformers import AutoTokenizer

from tests.tiny_model import BYTE_LEVEL, VOCABULARY, write_tiny_model, write_tiny_tokenizer
from tpath_browser.build.models.vocabulary import read_vocabulary
from tpath_browser.model.tokenizer import Tokenizer

TEXTS = ["", "a b", " a", "  a", "\na", "ذهب الطالب"]


@pytest.mark.parametrize("in_the_tokenizer", [False, True])
@pytest.mark.parametrize("in_the_settings", [None, False, True])
@pytest.mark.parametrize(
    "kind",
    [None, "GPT2Tokenizer", "GPT2TokenizerFast", "PreTrainedTokenizerFast", "TokenizersBackend"],
)
def test_it_is_added_where_transformers_adds_it(kind, in_the_settings, in_the_tokenizer, tmp_path):
    settings = {"tokenizer_class": kind, "add_prefix_space": in_the_settings}
    write_tiny_tokenizer(
        write_tiny_model(tmp_path),
        {key: value for key, value in settings.items() if value is not None},
        pre_tokenizer=BYTE_LEVEL | {"add_prefix_space": in_the_tokenizer},
    )
    ours = Tokenizer(read_vocabulary(tmp_path, "tiny", VOCABULARY))
    theirs = AutoTokenizer.from_pretrained(tmp_path)
    assert [ours.encode(text) for text in TEXTS] == theirs(TEXTS).input_ids
