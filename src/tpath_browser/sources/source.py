"""Where a prompt's numbers come from, and a prompt with all that is known of them so far."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Protocol, TypeVar

from tpath_browser.analysis.queries import Logits, Query
from tpath_browser.model.edits import NO_EDITS, Edits, Off, switched_off
from tpath_browser.model.provenance import Provenance
from tpath_browser.model.sampling import Ranking
from tpath_browser.model.trace import Trace
from tpath_browser.model.weights import Arrays, Config, Floats

RANKINGS_KEPT = 16  # each is near a megabyte
ANSWERS_KEPT = 200

Index = TypeVar("Index")
Value = TypeVar("Value")
Read = Callable[[str], Awaitable[Arrays]]  # one of the site's files, by its path
OnBlock = Callable[[Trace], None] | None


class Design(NamedTuple):
    """What the heads were made to show, in a source that is not measured."""

    kinds: tuple[str | None, ...]  # by head
    clarity: dict[str, Floats]  # by kind, then by block


class Source:
    """Views ask what a source has and can do, never which one it is."""

    origin: str  # its name for scripts, in `data-origin`
    name: str
    config: Config
    piece: Callable[[int], bytes]  # the bytes of any id that it has
    values: Provenance  # of its traces and answers
    id_provenance: Provenance
    size_provenance: Provenance
    has_values = True  # or it has only the tokens
    has_weights = True  # somewhere, if not at hand

    @property
    def design(self) -> Design | None:
        return None

    def has_token(self, token: int) -> bool:
        return token < self.config.vocabulary

    def begin(self, ids: tuple[int, ...], trace: Trace | None = None) -> "Run":
        """The run as far as it is known without waiting."""
        return Run(self, ids, trace)

    async def run(self, ids: tuple[int, ...], edits: Edits, on_block: OnBlock = None) -> "Run":
        """The whole run, with the ranking after its last token."""
        return self.begin(ids)

    def holds(self, run: "Run", query: Query) -> bool:
        """Whether the answer can be had without the live model."""
        return False

    async def answer(self, run: "Run", query: Query) -> Arrays:
        raise LookupError(query)


@dataclass(eq=False)
class Run:
    source: Source
    ids: tuple[int, ...]
    trace: Trace | None = None
    intact: "Run | None" = None  # the same prompt without edits, if this one has any
    answers: dict[Query, Arrays] = field(default_factory=dict)
    rankings: dict[int, Ranking] = field(default_factory=dict)  # by position

    @property
    def config(self) -> Config:
        return self.source.config

    @property
    def piece(self) -> Callable[[int], bytes]:
        return self.source.piece

    @cached_property
    def pieces(self) -> tuple[bytes, ...]:
        return tuple(map(self.piece, self.ids))

    @property
    def values(self) -> Provenance:
        """Of the trace and the answers."""
        return replace(self.source.values, altered=bool(self.edits))

    @property
    def id_provenance(self) -> Provenance:
        return self.source.id_provenance

    @property
    def edits(self) -> Edits:
        return self.trace.edits if self.trace else NO_EDITS

    @property
    def off(self) -> Off:
        return switched_off(self.edits)

    @property
    def complete(self) -> bool:
        return self.trace is not None and self.trace.complete

    def asked(self, query: Query) -> "Asked":
        return Asked(self, query)

    def learn(self, query: Query, answer: Arrays) -> None:
        if isinstance(query, Logits):
            logits = answer["largest"] - answer["below"]
            last = self.rankings.pop(len(self.ids) - 1, None)  # which is never let go
            _keep(self.rankings, query.position, Ranking.of(logits, self.values), RANKINGS_KEPT)
            if last:
                self.rankings[len(self.ids) - 1] = last
        else:
            _keep(self.answers, query, answer, ANSWERS_KEPT)


class Want(Protocol):
    """Something that a view needs, and that has to be waited for."""

    @property
    def known(self) -> bool: ...

    @property
    def cheap(self) -> bool:
        """Whether it is worth getting for a panel that is out of sight."""

    async def get(self) -> None: ...


class Asked(NamedTuple):
    run: Run
    query: Query

    @property
    def known(self) -> bool:
        if isinstance(self.query, Logits):
            return self.query.position in self.run.rankings
        return self.query in self.run.answers

    @property
    def cheap(self) -> bool:
        return self.run.source.holds(self.run, self.query)

    async def get(self) -> None:
        self.run.learn(self.query, await self.run.source.answer(self.run, self.query))


def _keep(kept: dict[Index, Value], index: Index, value: Value, most: int) -> None:
    if len(kept) >= most:
        del kept[next(iter(kept))]
    kept[index] = value
