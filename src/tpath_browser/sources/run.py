"""A prompt with all that is known about it so far, from whichever source."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from tpath_browser.analysis.queries import Logits, Query, recorded_queries
from tpath_browser.model.edits import NOTHING_OFF, Off
from tpath_browser.model.provenance import Provenance
from tpath_browser.model.sampling import Ranking
from tpath_browser.model.trace import Trace
from tpath_browser.model.weights import Arrays, Config

RANKINGS_KEPT = 16  # each is near a megabyte
ANSWERS_KEPT = 200
Key = TypeVar("Key")
Value = TypeVar("Value")


@dataclass(eq=False)
class Run:
    origin: Literal["course", "recording", "live", "tokenizer"]
    config: Config
    ids: tuple[int, ...]
    piece: Callable[[int], bytes]  # the bytes of any id in this source's vocabulary
    trace: Trace | None  # None while only the tokenizer has seen the prompt
    values: Provenance  # of the trace and the answers
    id_provenance: Provenance
    intact: "Run | None" = None  # the same prompt with nothing switched off, if anything is
    answers: dict[Query, Arrays] = field(default_factory=dict)
    rankings: dict[int, Ranking] = field(default_factory=dict)  # by position

    @property
    def off(self) -> Off:
        return self.trace.off if self.trace else NOTHING_OFF

    @property
    def complete(self) -> bool:
        return self.trace is not None and self.trace.complete

    def holds(self, query: Query) -> bool:
        """Whether the answer can be had without the live model."""
        return self.origin == "recording" and query in recorded_queries(len(self.ids))

    def knows(self, query: Query) -> bool:
        if isinstance(query, Logits):
            return query.position in self.rankings
        return query in self.answers

    def learn(self, query: Query, answer: Arrays) -> None:
        if isinstance(query, Logits):
            logits = answer["largest"] - answer["below"]
            _keep(self.rankings, query.position, Ranking.of(logits, self.values), RANKINGS_KEPT)
        else:
            _keep(self.answers, query, answer, ANSWERS_KEPT)


def _keep(kept: dict[Key, Value], key: Key, value: Value, most: int) -> None:
    if len(kept) >= most:
        del kept[next(iter(kept))]
    kept[key] = value
