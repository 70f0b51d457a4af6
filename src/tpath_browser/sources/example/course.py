"""The course example: a run of GPT-2 Small's shape that is made of designed numbers."""

import random
from functools import cache, cached_property

import numpy as np

from tpath_browser.analysis.queries import BEST_GUESSES, Guesses, Query
from tpath_browser.model.equations import sinusoid, softmax, split_heads
from tpath_browser.model.provenance import ILLUSTRATIVE, Provenance
from tpath_browser.model.sampling import Ranking
from tpath_browser.model.trace import Embedding, Trace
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
from tpath_browser.sources.source import Design, Run, Source

CONFIG = Config(
    blocks=12,
    heads=12,
    width=768,
    mlp_width=3072,
    vocabulary=50_257,
    positions=1024,
    epsilon=1e-5,
    position_encoding="sinusoid",
)


SIZES = Provenance("published", "Radford 2019")  # they are those of that paper's smallest model


class CourseExample(Source):
    origin, name, config = "course", "Course example", CONFIG
    values, size_provenance = ILLUSTRATIVE, SIZES
    has_weights = False

    def __init__(self, lang: str) -> None:
        self._lang, self.sentence = lang, SENTENCES[lang]
        self.ids = tuple(self.sentence.probe.ids)
        self.id_provenance = self.sentence.id_provenance
        self.piece = {token: text.encode() for text, token in self.sentence.ids.items()}.__getitem__

    @cached_property
    def design(self) -> Design:
        """Each kind's clarity is read from the matrices that are shown."""
        patterns = [block.pattern for block in course_trace(self._lang).blocks]
        kinds = filter(None, DESIGNED_KINDS)
        return Design(DESIGNED_KINDS, {k: clarity(k, patterns, self.sentence.probe) for k in kinds})

    def has_token(self, token: int) -> bool:
        return token in (self.sentence.ids[text] for text in self.sentence.candidates[-1])

    def begin(self, ids: tuple[int, ...], trace: Trace | None = None) -> Run:
        rankings = _rankings(self.sentence)
        answers: dict[Query, Arrays] = {Guesses(0): _guesses(self.ids, rankings)}
        return Run(
            self, self.ids, course_trace(self._lang), None, answers, dict(enumerate(rankings))
        )


course_example = cache(CourseExample)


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
        invented = {
            "v": split_heads(vectors(width, 0.6), CONFIG.heads),
            "attn_out": vectors(width, 0.3),
            "mlp_pre": vectors(CONFIG.mlp_width, 0.8) + biases,
            "mlp_out": vectors(width, 0.4),
        }
        trace = trace.with_block({"q": q, "k": k, **invented}, {"ln1": norm, "ln2": norm})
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
