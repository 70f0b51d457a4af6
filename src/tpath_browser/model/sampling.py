"""From logits to one drawn token."""

import random
from dataclasses import dataclass

import numpy as np

from tpath_browser.model.equations import softmax
from tpath_browser.model.provenance import Provenance
from tpath_browser.model.weights import Floats, Ints


@dataclass(frozen=True, eq=False)
class Ranking:
    """Candidates for the next token, best first. Sorted once, so that a slider need not sort."""

    ids: Ints
    logits: Floats
    provenance: Provenance
    sourced: int  # how many of the first have that provenance; any others are illustrative

    @classmethod
    def of(cls, logits: Floats, provenance: Provenance) -> "Ranking":
        ids = np.argsort(-logits, kind="stable")  # of tied logits, the lower id comes first
        return cls(ids, logits[ids].astype(np.float64), provenance, len(ids))


@dataclass(frozen=True, eq=False)
class Distribution:
    ranking: Ranking
    probabilities: Floats  # of the candidates that survive the filter, in the ranking's order

    @property
    def kept(self) -> int:
        return len(self.probabilities)

    def probability(self, rank: int) -> float:
        return float(self.probabilities[rank]) if rank < self.kept else 0.0


def distribution(
    ranking: Ranking, temperature: float, top_k: int = 0, top_p: float | None = None
) -> Distribution:
    """Divide by the temperature, filter, and take the softmax. `top_p` replaces `top_k`."""
    if temperature == 0:  # the limit as T falls: always the best token
        return Distribution(ranking, np.ones(1))
    scaled = (ranking.logits - ranking.logits[0]) / temperature  # the shift changes no share
    if top_p is None:
        shares = softmax(scaled[: top_k or None])
    else:
        shares = softmax(scaled)
        if top_p < 1:
            shares = shares[: np.searchsorted(np.cumsum(shares), top_p) + 1]
        shares = shares / shares.sum()
    # A share too small for a float is still not zero.
    return Distribution(ranking, np.maximum(shares, np.finfo(np.float64).tiny))


def dice(seed: int, position: int, count: int = 1) -> Floats:
    """Numbers spread evenly over 0–1. A seed gives each position its own, the same anywhere."""
    generator = random.Random(seed * 1_000_003 + position)
    return np.array([generator.random() for _ in range(count)])


def draw(shares: Distribution, throws: Floats) -> Ints:
    """Lay the probabilities end to end from 0 to 1, and give the rank that each throw lands on."""
    ranks = np.searchsorted(np.cumsum(shares.probabilities), throws, side="right")
    return np.minimum(ranks, shares.kept - 1)
