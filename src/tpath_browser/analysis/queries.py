"""What a view may want to know that the trace alone cannot tell, because it takes weights.

The build answers some queries for each recorded example. The live model answers any.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import astuple, dataclass

import numpy as np

from tpath_browser.model import gpt2
from tpath_browser.model.edits import Part
from tpath_browser.model.equations import softmax, spread
from tpath_browser.model.trace import Trace
from tpath_browser.model.weights import Arrays, Floats, Ints, Weights

BEST_GUESSES = 5
VOTED_CANDIDATES = 10
GUESSES_A_PAGE = 16


@dataclass(frozen=True)
class Query(ABC):
    @abstractmethod
    def answer(self, weights: Weights, trace: Trace) -> Arrays: ...

    @property
    def file_name(self) -> str:
        return "-".join([type(self).__name__.lower(), *map(str, astuple(self))]) + ".bin"


@dataclass(frozen=True)
class Logits(Query):
    """One position's logits, as the `largest` and how far each token is `below` it."""

    position: int

    def answer(self, weights: Weights, trace: Trace) -> Arrays:
        (logits,) = gpt2.logits(weights, trace.stream[[self.position]])
        return {"largest": logits.max(keepdims=True), "below": logits.max() - logits}


@dataclass(frozen=True)
class Guesses(Query):
    """For a page of positions, at T = 1: the best `ids` and `probabilities`, [position, 5].

    `next_probability` and `next_rank` (from 0) are those of the token that really came next,
    so the prompt's last position has none.
    """

    page: int

    def answer(self, weights: Weights, trace: Trace) -> Arrays:
        start = self.page * GUESSES_A_PAGE
        shares = _shares(weights, trace.stream[start : start + GUESSES_A_PAGE])
        following = list(trace.ids[start + 1 : start + 1 + GUESSES_A_PAGE])
        actual = shares[np.arange(len(following)), following]
        ranks = (shares[: len(actual)] > actual[:, None]).sum(axis=1)
        return _best(shares) | {"next_probability": actual, "next_rank": ranks}


@dataclass(frozen=True)
class Lens(Query):
    """The best `ids` and `probabilities` if the model stopped after each block: [block, 5].

    `winner_probability` and `winner_rank` (from 0) follow the final best token, at T = 1.
    """

    position: int

    def answer(self, weights: Weights, trace: Trace) -> Arrays:
        here = [block.rows(self.position, self.position + 1) for block in trace.blocks]
        shares = _shares(weights, np.concatenate([block.resid_post for block in here]))
        winner = shares[:, shares[-1].argmax()]
        ranks = (shares > winner[:, None]).sum(axis=1)
        return _best(shares) | {"winner_probability": winner, "winner_rank": ranks}


@dataclass(frozen=True)
class Votes(Query):
    """Each part's direct share of the `logits` of the ten best `ids`, or of one other `token`.

    With the final LayerNorm's scale held fixed, `embedding` [candidate], `heads` [candidate,
    block, head], `mlps` [candidate, block] and `biases` [candidate] add up to the logit.
    """

    position: int
    token: int | None = None

    def answer(self, weights: Weights, trace: Trace) -> Arrays:
        at, config, norm = self.position, weights.config, weights.ln_final
        stream = trace.stream[[at]]
        (logits,) = gpt2.logits(weights, stream)
        ids = _top(logits, VOTED_CANDIDATES) if self.token is None else np.array([self.token])
        targets = weights.token_embedding[ids].astype(np.float64)
        # Centring the directions has the same effect as centring each part of the stream.
        directions = targets * norm.gain / spread(stream, norm.epsilon)
        directions -= directions.mean(axis=1, keepdims=True)  # [candidate, width]

        heads, mlps, biases = [], [], targets @ norm.bias
        for index, (block, learned) in enumerate(zip(trace.blocks, weights.blocks, strict=True)):
            seen = directions * (Part("block", index) not in trace.off)
            per_head = (seen @ np.asarray(learned.attn_out.matrix)).reshape(
                len(ids), config.heads, -1
            )
            heads.append((per_head * block.rows(stop=at + 1).z[:, at]).sum(axis=2))
            mlps.append(directions @ block.mlp_out[at])
            biases += seen @ learned.attn_out.bias
        return {
            "ids": ids,
            "logits": logits[ids],
            "embedding": directions @ trace.embedding.total[at],
            "heads": np.stack(heads, axis=1),
            "mlps": np.stack(mlps, axis=1),
            "biases": biases,
        }


@dataclass(frozen=True)
class Column(Query):
    """The `weights` and `bias` that give one output of a layer.

    `layer` is one of a block's, or "logits", which has no bias and where `index` is an id.
    """

    layer: str
    block: int
    index: int

    def answer(self, weights: Weights, trace: Trace) -> Arrays:
        if self.layer == "logits":
            return {"weights": weights.token_embedding[self.index]}
        matrix, bias = getattr(weights.blocks[self.block], self.layer)
        return {"weights": matrix[self.index], "bias": bias[[self.index]]}


def recorded_queries(tokens: int) -> Iterator[Query]:
    """The queries that a recorded example of this length can answer."""
    for position in range(tokens):
        yield from (Lens(position), Votes(position))
        if position < tokens - 1:  # the last position's come with the trace
            yield Logits(position)
        if position % GUESSES_A_PAGE == 0:
            yield Guesses(position // GUESSES_A_PAGE)


def _shares(weights: Weights, stream: Floats) -> Floats:
    return softmax(gpt2.logits(weights, stream).astype(np.float64))


def _top(scores: Floats, count: int) -> Ints:
    """The indices of the largest scores, largest first, without sorting the whole vocabulary."""
    best = np.sort(np.argpartition(-scores, count - 1)[:count])
    return best[np.argsort(-scores[best], kind="stable")]


def _best(shares: Floats) -> Arrays:
    ids = np.stack([_top(row, BEST_GUESSES) for row in shares])
    return {"ids": ids, "probabilities": np.take_along_axis(shares, ids, axis=1)}


QUERIES: dict[str, type[Query]] = {
    kind.__name__: kind for kind in (Logits, Guesses, Lens, Votes, Column)
}
