"""A real model as three sources: its tokenizer alone, its recordings, and its weights."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from tpath_browser.analysis.queries import Logits, Query, recorded_queries
from tpath_browser.model.edits import Edits
from tpath_browser.model.provenance import Provenance
from tpath_browser.model.tokenizer import Tokenizer
from tpath_browser.model.trace import Trace
from tpath_browser.model.weights import Arrays
from tpath_browser.sources.manifest import ModelCard
from tpath_browser.sources.source import OnBlock, Read, Run, Source
from tpath_browser.sources.wire.recording import TRACE_FILE, replay


class Backend(Protocol):
    """Where a model's weights are held and run."""

    async def load(self, on_percent: Callable[[int], None]) -> None: ...

    async def forward(self, ids: tuple[int, ...], edits: Edits, on_block: OnBlock) -> Trace: ...

    async def answer(self, ids: tuple[int, ...], edits: Edits, query: Query) -> Arrays: ...

    def close(self) -> None: ...


class TokensOnly(Source):
    origin, has_values = "tokenizer", False

    def __init__(self, card: ModelCard, tokenizer: Tokenizer) -> None:
        self.name, self.config, self.piece = card.name, card.config, tokenizer.piece
        self.values = self.id_provenance = self.size_provenance = Provenance("measured", card.name)


class Live(TokensOnly):
    origin, has_values = "live", True

    def __init__(self, card: ModelCard, tokenizer: Tokenizer, backend: Backend) -> None:
        super().__init__(card, tokenizer)
        self.values = replace(self.values, compressed=not card.in_page)
        self.backend = backend

    async def run(self, ids: tuple[int, ...], edits: Edits, on_block: OnBlock = None) -> Run:
        run = self.begin(ids, await self.backend.forward(ids, edits, on_block))
        await run.asked(Logits(len(ids) - 1)).get()
        return run

    async def answer(self, run: Run, query: Query) -> Arrays:
        return await self.backend.answer(run.ids, run.edits, query)


class Recorded(TokensOnly):
    origin, has_values = "recording", True

    def __init__(self, card: ModelCard, tokenizer: Tokenizer, read: Read, live: Live) -> None:
        super().__init__(card, tokenizer)
        self.folders = {recording.ids: recording.folder for recording in card.recordings}
        self._read, self._live = read, live

    async def run(self, ids: tuple[int, ...], edits: Edits, on_block: OnBlock = None) -> Run:
        arrays = await self._read(f"{self.folders[ids]}/{TRACE_FILE}")
        run = self.begin(ids, replay(self.config, ids, arrays))
        run.learn(Logits(len(ids) - 1), arrays)
        return run

    def holds(self, run: Run, query: Query) -> bool:
        return query in recorded_queries(len(run.ids))

    async def answer(self, run: Run, query: Query) -> Arrays:
        if self.holds(run, query):
            return await self._read(f"{self.folders[run.ids]}/{query.file_name}")
        return await self._live.answer(run, query)


class Model:
    def __init__(
        self, card: ModelCard, tokenizer: Arrays, head_scores: Arrays, read: Read, backend: Backend
    ) -> None:
        self.card = card
        self.tokenizer = Tokenizer(tokenizer)
        self.head_scores = head_scores  # kind -> [block, head], and "uniform.<kind>" -> []
        self.tokens_only = TokensOnly(card, self.tokenizer)
        self.live = Live(card, self.tokenizer, backend)
        self.recorded = Recorded(card, self.tokenizer, read, self.live)
