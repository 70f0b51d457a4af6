"""The course example: a run of GPT-2 Small's shape that is made of designed numbers."""

import random
from functools import cache

import numpy as np

from tpath_browser.analysis.queries import BEST_GUESSES, Guesses
from tpath_browser.model.edits import NOTHING_OFF, heads_on
from tpath_browser.model.equations import join_heads, sinusoid, softmax
from tpath_browser.model.provenance import ILLUSTRATIVE
from tpath_browser.model.sampling import Ranking
from tpath_browser.model.trace import BlockTrace, Embedding, Trace
from tpath_browser.model.weights import Arrays, Config, Floats, Norm
from tpath_browser.sources.example.heads import (
    DESIGNED_KINDS,
    clarity,
    designed_dot_products,
    factored,
    noise,
)
from tpath_browser.sources.example.sentences import (
    LOGITS_BY_POSITION,
    PUBLISHED,
    PUBLISHED_LOGITS,
    SENTENCES,
    Sentence,
)
from tpath_browser.sources.run import Run

CONFIG = Config(
    blocks=12, heads=12, width=768, mlp_width=3072, vocabulary=50_257, positions=1024, epsilon=1e-5
)


@cache
def course_run(lang: str) -> Run:
    sentence = SENTENCES[lang]
    trace, rankings = course_trace(lang), _rankings(sentence)
    pieces = {token: piece.encode() for piece, token in sentence.ids.items()}
    return Run(
        origin="course",
        config=CONFIG,
        ids=trace.ids,
        piece=pieces.__getitem__,
        trace=trace,
        values=ILLUSTRATIVE,
        id_provenance=sentence.id_provenance,
        answers={Guesses(0): _guesses(trace.ids, rankings)},
        rankings=dict(enumerate(rankings)),
    )


@cache
def designed_clarity(lang: str) -> dict[str, Floats]:
    """By kind, its head's clarity in each block, from 0 to 1, read from the matrices shown."""
    patterns, probe = [block.pattern for block in course_trace(lang).blocks], SENTENCES[lang].probe
    return {kind: clarity(kind, patterns, probe) for kind in DESIGNED_KINDS if kind}


@cache
def course_trace(lang: str) -> Trace:
    """What would take weights is invented. The rest follows from the model's own equations."""
    generator, probe = random.Random(2), SENTENCES[lang].probe
    tokens, width = len(probe.ids), CONFIG.width
    products = designed_dot_products(probe, CONFIG, generator)
    queries, keys = factored(products, CONFIG.head_width, generator)

    def vectors(length: int, size: float) -> Floats:
        return size * noise(generator, tokens, length)

    norm = Norm(np.ones(width, np.float32), np.zeros(width, np.float32), CONFIG.epsilon)
    biases = 0.4 * noise(generator, CONFIG.mlp_width) - 0.8  # most real neurons are negative too
    embedding = Embedding(vectors(width, 0.7), sinusoid(tokens, width))
    trace = Trace(CONFIG, tuple(probe.ids), embedding, (), norm)
    for q, k in zip(queries, keys, strict=True):
        block = BlockTrace(
            resid_pre=trace.stream,
            qkv=np.concatenate([join_heads(q), join_heads(k), vectors(width, 0.6)], axis=1),
            attn_out=vectors(width, 0.3),
            mlp_pre=vectors(CONFIG.mlp_width, 0.8) + biases,
            mlp_out=vectors(width, 0.4),
            norm1=norm,
            norm2=norm,
            heads_on=heads_on(NOTHING_OFF, 0, CONFIG.heads),
        )
        trace = trace.with_block(block)
    return trace


def _rankings(sentence: Sentence) -> list[Ranking]:
    rankings = []
    for pieces, logits in zip(sentence.candidates, LOGITS_BY_POSITION, strict=True):
        ids = np.array([sentence.ids[piece] for piece in pieces])
        if logits is LOGITS_BY_POSITION[-1]:
            rankings.append(Ranking(ids, np.array(logits), PUBLISHED, len(PUBLISHED_LOGITS)))
        else:
            rankings.append(Ranking(ids, np.array(logits), ILLUSTRATIVE, len(ids)))
    return rankings


def _guesses(ids: tuple[int, ...], rankings: list[Ranking]) -> Arrays:
    shares = [softmax(ranking.logits) for ranking in rankings]
    ranks = [rankings[at].ids.tolist().index(token) for at, token in enumerate(ids[1:])]
    return {
        "ids": np.stack([ranking.ids[:BEST_GUESSES] for ranking in rankings]),
        "probabilities": np.stack([row[:BEST_GUESSES] for row in shares]),
        "next_probability": np.array([shares[at][rank] for at, rank in enumerate(ranks)]),
        "next_rank": np.array(ranks),
    }
