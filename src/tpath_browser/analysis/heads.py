"""Kinds of attention head, and the score by which a head earns a kind's name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from tpath_browser.model.edits import Part
from tpath_browser.model.weights import Arrays, Floats

DECAY = 0.75
RARE_TOKENS = 2


@dataclass(frozen=True)
class Probe:
    """What the scores need to know about a text."""

    ids: Sequence[int]  # a higher id is a rarer token
    continues_word: Sequence[bool]
    arcs: Sequence[tuple[int, int]] = ()  # grammatical links, as (later, earlier) positions


def uniform(tokens: int) -> Floats:
    """The pattern of a head with no preference: [query, key]."""
    return np.tri(tokens) / np.arange(1, tokens + 1)[:, None]


def decay_template(tokens: int) -> Floats:
    fading = np.tril(DECAY ** np.abs(np.subtract.outer(np.arange(tokens), np.arange(tokens))))
    return fading / fading.sum(axis=1, keepdims=True)


# Each measure takes patterns [..., query, key] and gives one reading for each query that can show
# the kind: [..., reading]. The first token can only attend to itself, so it never counts.


def _weights_at(pattern: Floats, pairs: Sequence[tuple[int, int]]) -> Floats:
    return pattern[..., [query for query, _ in pairs], [key for _, key in pairs]]


def _previous(pattern: Floats, _probe: Probe) -> Floats:
    return pattern.diagonal(-1, axis1=-2, axis2=-1)


def _self(pattern: Floats, _probe: Probe) -> Floats:
    return pattern.diagonal(axis1=-2, axis2=-1)[..., 1:]


def _sink(pattern: Floats, _probe: Probe) -> Floats:
    return pattern[..., 1:, 0]


def _broad(pattern: Floats, probe: Probe) -> Floats:
    entropy = -(pattern * np.log(np.maximum(pattern, 1e-30))).sum(axis=-1)
    return (np.exp(entropy) / np.arange(1, len(probe.ids) + 1))[..., 1:]


def _decay(pattern: Floats, probe: Probe) -> Floats:
    return np.minimum(pattern, decay_template(len(probe.ids))).sum(axis=-1)[..., 1:]


def _syntax(pattern: Floats, probe: Probe) -> Floats:
    return _weights_at(pattern, probe.arcs)


def _induction(pattern: Floats, probe: Probe) -> Floats:
    """Weight on the token after the earlier copy, for tokens with exactly one earlier copy."""
    ids = list(probe.ids)
    repeats = [query for query, token in enumerate(ids) if ids[:query].count(token) == 1]
    return _weights_at(pattern, [(query, ids.index(ids[query]) + 1) for query in repeats])


def _rare(pattern: Floats, probe: Probe) -> Floats:
    targets = np.zeros(pattern.shape[-2:])
    for query in range(len(probe.ids)):
        # The first token is left out, or every sink would pass for a rare-token head.
        earlier = sorted(range(1, query), key=lambda key: probe.ids[key])
        targets[query, earlier[-RARE_TOKENS:]] = 1
    return (pattern * targets).sum(axis=-1)[..., RARE_TOKENS + 1 :]


def _split_word(pattern: Floats, probe: Probe) -> Floats:
    previous, inside = _previous(pattern, probe), np.array(probe.continues_word[1:], dtype=bool)
    if inside.all():
        return previous[..., :0]
    return previous[..., inside] - previous[..., ~inside].mean(axis=-1, keepdims=True)


@dataclass(frozen=True)
class Kind:
    readings: Callable[[Floats, Probe], Floats]
    earned_at: float  # the score on probe text from which a real head gets the name


KINDS = {
    "previous": Kind(_previous, 0.5),
    "broad": Kind(_broad, 0.8),
    "syntax": Kind(_syntax, 0.5),
    "rare": Kind(_rare, 0.5),
    "sink": Kind(_sink, 0.5),
    "self": Kind(_self, 0.5),
    "decay": Kind(_decay, 0.7),
    "split": Kind(_split_word, 0.5),
    "induction": Kind(_induction, 0.7),
}


def score(kind: str, patterns: Sequence[Floats], probes: Sequence[Probe]) -> Floats:
    """A kind's mean reading over some texts, for patterns of shape [..., query, key]."""
    readings = [KINDS[kind].readings(*pair) for pair in zip(patterns, probes, strict=True)]
    return np.concatenate(readings, axis=-1).mean(axis=-1)


def ranked_heads(scores: Arrays, kind: str) -> list[Part]:
    """All of a model's heads, best first. `scores` has each kind's, [block, head]."""
    order = np.argsort(-scores[kind], axis=None, kind="stable").tolist()
    return [Part("head", *divmod(index, scores[kind].shape[1])) for index in order]


def named_heads(scores: Arrays, kind: str) -> list[Part]:
    """Those whose score earns them the kind's name, best first."""
    return ranked_heads(scores, kind)[: (scores[kind] >= KINDS[kind].earned_at).sum()]
