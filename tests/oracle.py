"""Hugging Face's own tokenizer, to hold ours against."""

import tokenizers


def read_oracle(folder):
    theirs = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
    theirs.encode_special_tokens = True
    return lambda text: theirs.encode(text).ids
