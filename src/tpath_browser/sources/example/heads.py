"""The course example's attention, designed so that each kind of head can be seen once."""

import math
import random
from collections.abc import Sequence

import numpy as np

from tpath_browser.analysis.heads import RARE_TOKENS, Probe, decay_template, score, uniform
from tpath_browser.model.equations import project, softmax
from tpath_browser.model.weights import Config, Floats

DESIGNED_KINDS: tuple[str | None, ...] = (
    *("previous", "broad", "syntax", "rare", "sink", "self", "decay", "split"),
    *(None,) * 4,  # like most real heads, these show nothing clear
)
PLAUSIBLE_KINDS = ("self", "decay", "split")  # the others are documented in papers
# From 0: early for what follows position, mid-stack for what needs the words.
PEAK_BLOCKS = {"self": 0, "broad": 0, "previous": 1, "decay": 1, "split": 2, "sink": 2}
PEAK_BLOCKS |= {"rare": 4, "syntax": 5}
STRONGEST, FAINTEST = 0.95, 0.08  # the template's share of a head, at its peak and at the end

_SHARES = (np.arange(256) + 0.5) / 256
_BELL = (np.log(_SHARES / (1 - _SHARES)) * math.sqrt(3) / math.pi).astype(np.float32)


def noise(generator: random.Random, *shape: int) -> Floats:
    """Bell-shaped numbers with mean 0 and spread 1, the same on any machine."""
    throws = np.frombuffer(generator.randbytes(math.prod(shape)), np.uint8)
    return _BELL.take(throws).reshape(shape)


def template(kind: str, probe: Probe) -> Floats:
    """The weights of a head that does its kind's job and nothing else: [query, key]."""
    tokens = len(probe.ids)
    if kind in ("broad", "decay"):
        return uniform(tokens) if kind == "broad" else decay_template(tokens)
    rows = np.zeros((tokens, tokens))
    for query in range(tokens):
        rows[query, _wanted_keys(kind, probe, query) or [query]] = 1
    return rows / rows.sum(axis=1, keepdims=True)


def _wanted_keys(kind: str, probe: Probe, query: int) -> list[int]:
    before = [query - 1] if query else []
    return {
        "previous": before,
        "syntax": [earlier for later, earlier in probe.arcs if later == query],
        "rare": sorted(range(1, query), key=probe.ids.__getitem__)[-RARE_TOKENS:],
        "sink": [0],
        "self": [query],
        "split": before if probe.continues_word[query] else sorted({0, query}),
    }[kind]


def strength(kind: str, blocks: int) -> Floats:
    """How much of the head is its template, in each block."""
    peak = PEAK_BLOCKS[kind]
    return np.interp(range(blocks), [-2, peak, blocks - 1], [FAINTEST, STRONGEST, FAINTEST])


def designed_dot_products(probe: Probe, config: Config, generator: random.Random) -> Floats:
    """Dot products that the model's own code turns into the design: [block, head, query, key]."""
    tokens, visible = len(probe.ids), np.tri(len(probe.ids), dtype=bool)
    shape = (config.blocks, config.heads, tokens, tokens)
    patterns = softmax(np.where(visible, 0.6 * noise(generator, *shape), -np.inf))
    patternless = patterns.reshape(-1, tokens, tokens).copy()
    for head, kind in enumerate(DESIGNED_KINDS):
        if kind:
            # A head fades into patterns that favour its kind no more and no less than is usual.
            scores = score(kind, [patternless], [probe])
            usual = patternless[np.argsort(np.abs(scores - scores.mean()))[: config.blocks]]
            share = strength(kind, config.blocks)[:, None, None]
            patterns[:, head] = share * template(kind, probe) + (1 - share) * usual
    # The softmax ignores a shift of a whole row, and the mask hides the upper triangle.
    logs = np.log(np.where(visible, patterns, 1)) + np.log(np.arange(1, tokens + 1))[:, None]
    logs += 0.25 * noise(generator, *shape[:-1], 1) - 0.6
    scaled = np.where(visible, logs, 0.6 * noise(generator, *shape) - 0.8)
    return (scaled * math.sqrt(config.head_width)).astype(np.float32)


def factored(products: Floats, head_width: int, generator: random.Random) -> tuple[Floats, Floats]:
    """Queries and keys that have these dot products: [..., token, head_width] each."""
    tokens, key_length = products.shape[-1], 5
    q, k = 0.8 * noise(generator, 2, *products.shape[:-1], head_width)
    # Each key has an axis of its own, along which a query holds its product with that key.
    q[..., :tokens], k[..., :tokens] = products / key_length, np.eye(tokens) * key_length
    # The other axes are shared out between the two, so they add nothing to any product.
    q[..., tokens::2], k[..., tokens + 1 :: 2] = 0, 0
    rotation = _cosine_basis(head_width)  # spreads that over all the numbers, and keeps products
    return project(q, rotation), project(k, rotation)


def _cosine_basis(size: int) -> Floats:
    steps = np.arange(size) + 0.5
    waves = np.cos(np.pi / size * np.outer(steps, steps)) * math.sqrt(2 / size)
    return waves[:, np.arange(size) * 27 % size].astype(np.float32)  # mixes slow waves with fast


def clarity(kind: str, patterns: Sequence[Floats], probe: Probe) -> Floats:
    """In each block, how far the kind's head has come from a patternless one (0) to its template.

    `patterns` holds each block's attention weights, [head, query, key].
    """
    scores = score(kind, [np.stack(patterns)], [probe])  # [block, head]
    patternless = scores[:, [designed is None for designed in DESIGNED_KINDS]].mean()
    perfect = score(kind, [template(kind, probe)], [probe])
    closeness = (scores[:, DESIGNED_KINDS.index(kind)] - patternless) / (perfect - patternless)
    return np.clip(closeness, 0, 1)
