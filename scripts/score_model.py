"""Scores a model on sentences that it was not trained on: score_model.py MODEL SENTENCES [PAIRS]

SENTENCES has one a line. PAIRS is JSON: {"pairs": [{"right": "…", "wrong": "…"}]}.
"""

import json
import re
import sys
from pathlib import Path

import numpy as np

from tpath_browser.build.models import checkpoint
from tpath_browser.build.models.vocabulary import read_vocabulary
from tpath_browser.model.equations import softmax
from tpath_browser.model.gpt2 import logits
from tpath_browser.model.passes import forward
from tpath_browser.model.tokenizer import Tokenizer
from tpath_browser.model.weights import Weights

MARKS = re.compile("[\u064b-\u0652\u0670\u0640]")  # vowel marks and tatweel


def main(name: str, sentences: str, pairs: str = "") -> None:
    folder = checkpoint.locate(name)
    config = checkpoint.read_config(folder, name)
    weights = Weights.from_tensors(config, checkpoint.read_tensors(folder, name, config))
    tokenizer = Tokenizer(read_vocabulary(folder, name, config.vocabulary))

    def bits(text: str, given: int) -> float:
        """Of the text's tokens after the first `given`."""
        ids = tokenizer.encode(text)
        shares = softmax(logits(weights, forward(weights, ids).stream).astype(np.float64))
        return -sum(np.log2(shares[at - 1, ids[at]]) for at in range(given, len(ids)))

    total = characters = 0.0
    for line in MARKS.sub("", Path(sentences).read_text("utf-8-sig")).splitlines():
        first, space, rest = line.strip().partition(" ")
        if rest:
            total += bits(line.strip(), len(tokenizer.encode(first)))
            characters += len(space + rest)
    print(f"{total / characters:.3f} bits a character, after each sentence's first word")
    if pairs:
        tests = json.loads(Path(pairs).read_bytes())["pairs"]
        failed = [pair for pair in tests if bits(pair["right"], 1) >= bits(pair["wrong"], 1)]
        print(f"{len(tests) - len(failed)} of {len(tests)} pairs passed", *failed, sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
