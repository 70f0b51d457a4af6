"""A prompt with all that is known about it so far, from whichever source."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from tpath_browser.compute.packing import Arrays
from tpath_browser.compute.provenance import Provenance
from tpath_browser.compute.questions import Logits, Question
from tpath_browser.compute.sampling import Ranking
from tpath_browser.compute.switches import NOTHING_OFF, Off
from tpath_browser.compute.trace import Trace
from tpath_browser.compute.weights import Config

RANKINGS_KEPT = 16  # each is near a megabyte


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
    answers: dict[Question, Arrays] = field(default_factory=dict)
    rankings: dict[int, Ranking] = field(default_factory=dict)  # by position

    @property
    def off(self) -> Off:
        return self.trace.off if self.trace else NOTHING_OFF

    @property
    def complete(self) -> bool:
        return self.trace is not None and self.trace.complete

    def learn(self, question: Question, answer: Arrays) -> None:
        if isinstance(question, Logits):
            if len(self.rankings) >= RANKINGS_KEPT:
                del self.rankings[next(iter(self.rankings))]
            logits = answer["largest"] - answer["below"]
            self.rankings[question.position] = Ranking.of(logits, self.values)
        else:
            self.answers[question] = answer
