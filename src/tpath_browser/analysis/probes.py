"""Measures every head of a model against each kind, on probe text."""

import random
import re
from collections.abc import Mapping, Sequence

import numpy as np

from tpath_browser.analysis.heads import KINDS, Probe, score, uniform
from tpath_browser.model.passes import forward
from tpath_browser.model.tokenizer import Tokenizer
from tpath_browser.model.weights import Arrays, Floats, Weights

REPEATS, REPEATED_TOKENS = 8, 25
MARKED_WORD = re.compile(r"\[(.*?)\]")


def measure_heads(weights: Weights, tokenizer: Tokenizer, texts: Mapping[str, list[str]]) -> Arrays:
    """Each kind's scores, [block, head], and under "uniform.<kind>" a patternless head's score."""
    limit = weights.config.positions
    prose = [_probe(tokenizer, tokenizer.encode(text)[:limit]) for text in texts["prose"]]
    sentences = [_marked(tokenizer, sentence) for sentence in texts["subject_verb_object"]]
    # A head may follow one grammatical link and not another, so each is scored alone.
    links = [
        [_probe(tokenizer, ids, (at[later], at[later - 1])) for ids, at in sentences]
        for later in (1, 2)
    ]
    links = [[probe for probe in group if len(probe.ids) <= limit] for group in links]
    groups = {"syntax": links, "induction": [_repeats(tokenizer, limit)]}

    patterns: dict[tuple[int, ...], Floats] = {}

    def pattern(probe: Probe) -> Floats:
        if (ids := tuple(probe.ids)) not in patterns:
            patterns[ids] = np.stack([b.pattern for b in forward(weights, ids).blocks])
        return patterns[ids]

    scores = {}
    for kind in KINDS:
        sets = groups.get(kind, [prose])
        measured = [score(kind, [pattern(p) for p in probes], probes) for probes in sets]
        flat = [score(kind, [uniform(len(p.ids)) for p in probes], probes) for probes in sets]
        scores[kind] = np.max(measured, axis=0).astype(np.float32)
        scores[f"uniform.{kind}"] = np.array(np.max(flat), np.float32)
    return scores


def _probe(tokenizer: Tokenizer, ids: Sequence[int], *arcs: tuple[int, int]) -> Probe:
    starts = [tokenizer.piece(token).decode(errors="replace")[0] for token in ids]
    return Probe(ids, [start.isalpha() or start == "\ufffd" for start in starts], arcs)


def _marked(tokenizer: Tokenizer, sentence: str) -> tuple[list[int], list[int]]:
    """A sentence's ids, and the position of the last token of each [marked] word."""

    def encode(text: str) -> list[int]:
        return tokenizer.encode(MARKED_WORD.sub(r"\1", text))

    ends = [len(encode(sentence[: word.end()])) - 1 for word in MARKED_WORD.finditer(sentence)]
    return encode(sentence), ends


def _repeats(tokenizer: Tokenizer, limit: int) -> list[Probe]:
    """Runs of unrelated tokens, each said twice: only copying can predict the second half."""
    generator, count = random.Random(0), min(REPEATED_TOKENS, (limit - 1) // 2)
    runs = [generator.sample(range(len(tokenizer)), count + 1) for _ in range(REPEATS)]
    return [_probe(tokenizer, [*run, *run[1:]]) for run in runs]
