"""All that a view may look at, and the few things that most views work out from it."""

from dataclasses import dataclass, field
from functools import lru_cache

from markupsafe import Markup

from tpath_browser.analysis.queries import Logits, Query
from tpath_browser.app.prompt import opening_head, typed_ids
from tpath_browser.app.state import State
from tpath_browser.model.sampling import Distribution, Ranking, distribution
from tpath_browser.model.trace import BlockTrace, Trace
from tpath_browser.model.weights import Arrays
from tpath_browser.sources.library import Library
from tpath_browser.sources.manifest import Edition
from tpath_browser.sources.models import Model
from tpath_browser.sources.prompts import PROMPTS, Prompts
from tpath_browser.sources.source import Run, Source, Want
from tpath_browser.ui.labels import Label, candidate_label, token_labels, told_apart
from tpath_browser.ui.language import Language, translatable
from tpath_browser.ui.numbers import isolated

_distribution = lru_cache(maxsize=4)(distribution)  # several panels show the same one
OWN_NAMES = (translatable("Course example"), translatable("Small Arabic"))


class NotYet(Exception):  # noqa: N818 - it is not an error
    """A view asked for what is still on its way. A placeholder is drawn instead."""


class NeedsModel(NotYet):
    """A view asked for what only the live model can give. The offer to load it is drawn."""


@dataclass(eq=False)
class Scene:
    state: State
    run: Run
    library: Library
    language: Language
    wanted: list[Want] = field(default_factory=list)  # asked for, and not yet known

    def say(self, message: str, /, **values: object) -> Markup:
        return self.language.say(message, **values)

    def count(self, one: str, many: str, n: int, /, **values: object) -> Markup:
        return self.language.count(one, many, n, **values)

    def name(self, name: str) -> Markup:
        """A model's or a source's. Those that the project gave are translated."""
        return self.say(name) if name in OWN_NAMES else isolated(name)

    @property
    def source(self) -> Source:
        return self.run.source

    @property
    def edition(self) -> Edition:
        return self.library.edition

    @property
    def model(self) -> Model:
        """The chosen one. Its tokenizer and head scores are shown beside the course example too."""
        return self.library.model(self.state.model)

    @property
    def model_name(self) -> Markup:
        return self.name(self.model.card.name)

    @property
    def prompts(self) -> Prompts:
        return PROMPTS[self.model.card.language]

    @property
    def weights_loaded(self) -> bool:
        return self.source.has_weights and self.state.live == "ready"

    # Indices count from 0.

    @property
    def block_index(self) -> int:
        return (
            min(
                self.state.block or opening_head(self.state, self.model)[0] + 1,
                self.run.config.blocks,
            )
            - 1
        )

    @property
    def head_index(self) -> int:
        return (
            min(
                self.state.head or opening_head(self.state, self.model)[1] + 1,
                self.run.config.heads,
            )
            - 1
        )

    @property
    def position(self) -> int:
        """The selected token: the pinned one, or else the last."""
        return min(self.state.token or len(self.run.ids), len(self.run.ids)) - 1

    @property
    def traced(self) -> int:
        """The token under the pointer or the focus, or else the selected one."""
        return min(self.state.hover, len(self.run.ids)) - 1 if self.state.hover else self.position

    @property
    def pending(self) -> tuple[int, ...]:
        """Drawn tokens that this source has not run."""
        return (typed_ids(self.state, self.model) + self.state.added)[len(self.run.ids) :]

    @property
    def pieces(self) -> tuple[bytes, ...]:
        return self.run.pieces

    @property
    def labels(self) -> tuple[Label, ...]:
        return token_labels(self.pieces)

    @property
    def added_labels(self) -> tuple[Label, ...]:
        """Of the drawn tokens, run or not. A character may begin up to three tokens earlier."""
        count = len(self.state.added)
        last = (self.run.ids + self.pending)[-count - 3 :]
        return token_labels(tuple(map(self.run.piece, last)))[len(last) - count :]

    @property
    def block_arrived(self) -> bool:
        """Blocks arrive in order, so the selected one may be there before the trace is whole."""
        return self.run.trace is not None and self.block_index < len(self.run.trace.blocks)

    def named(self, position: int) -> Markup:
        """A token's label, with its position if the prompt holds that token more than once."""
        return told_apart(self.labels, position)

    def candidate(self, token: int, position: int | None = None) -> Label:
        """The label of a token that might follow a position, by default the selected one."""
        last = self.position if position is None else position
        before = self.run.ids[max(0, last - 3) : last + 1]
        return candidate_label(b"".join(map(self.run.piece, before)), self.run.piece(token))

    # What follows raises NotYet or NeedsModel until it can be had.

    @property
    def trace(self) -> Trace:
        if self.run.trace is None or not self.run.complete:
            raise self._missing_trace()
        return self.run.trace

    @property
    def block(self) -> BlockTrace:
        if self.run.trace is None or not self.block_arrived:
            raise self._missing_trace()
        return self.run.trace.blocks[self.block_index]

    def ask(self, query: Query, run: Run | None = None) -> Arrays:
        run = run or self.run
        self._ask(query, run)
        return run.answers[query]

    def ranking(self, position: int | None = None, run: Run | None = None) -> Ranking:
        """The candidates after a position, by default the selected one."""
        run = run or self.run
        position = self.position if position is None else position
        self._ask(Logits(position), run)
        return run.rankings[position]

    def distribution(self, position: int | None = None, run: Run | None = None) -> Distribution:
        """The ranking under the student's temperature and filter."""
        return _distribution(self.ranking(position, run), self.state.t, self.state.k, self.state.p)

    def _missing_trace(self) -> NotYet:
        return NotYet() if self.source.has_values else NeedsModel()

    def _ask(self, query: Query, run: Run) -> None:
        if (asked := run.asked(query)).known:
            return
        if not self.run.complete:
            raise self._missing_trace()
        if not (asked.cheap or self.weights_loaded):
            raise NeedsModel
        self.wait_for(asked)

    def wait_for(self, want: Want) -> None:
        if not want.known:
            self.wanted.append(want)
            raise NotYet
