"""Runs weights that are in this Python: a small model in the page, a large one in a worker."""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from tpath_browser.analysis.queries import Query
from tpath_browser.model.edits import Edits
from tpath_browser.model.passes import block_by_block, forward
from tpath_browser.model.trace import Trace
from tpath_browser.model.trace_cache import TraceCache, reusable
from tpath_browser.model.weights import Arrays, Weights
from tpath_browser.sources.manifest import ModelCard
from tpath_browser.sources.source import OnBlock, Read

BUSY_SECONDS = 0.03  # the longest that the page computes without letting events in


class Engine:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._cache = TraceCache()

    def blocks(self, ids: Sequence[int], edits: Edits) -> Iterator[Trace]:
        """A block at a time, so that a newer prompt need not wait."""
        self._cache.make_room(ids)
        for trace in block_by_block(self._weights, ids, edits, self._cache.traces()):
            if trace.blocks:
                self._cache.keep(trace)
            yield trace

    def answer(self, ids: Sequence[int], edits: Edits, query: Query) -> Arrays:
        earlier = self._cache.traces()
        trace = forward(self._weights, ids, edits, earlier)
        if len(reusable(earlier, ids, edits, len(trace.blocks) - 1) or ()) < len(ids):
            self._cache.keep(trace)  # a draft had taken its place, and more queries will come
        return query.answer(self._weights, trace)


class InPage:
    """A model so small that a worker's second Python would cost more than running it does."""

    def __init__(self, card: ModelCard, read: Read) -> None:
        self._card, self._read = card, read
        self.engine: Engine | None = None

    async def load(self, on_percent: Callable[[int], None]) -> None:
        await self._loaded()

    async def _loaded(self) -> Engine:
        if self.engine is None:
            stored = await self._read(self._card.weights)
            tensors = {name: tensor.astype(np.float32) for name, tensor in stored.items()}
            self.engine = Engine(Weights.from_tensors(self._card.config, tensors))
        return self.engine

    async def forward(self, ids: tuple[int, ...], edits: Edits, on_block: OnBlock) -> Trace:
        engine, rested = await self._loaded(), time.monotonic()
        for trace in engine.blocks(ids, edits):
            if not trace.complete and time.monotonic() - rested > BUSY_SECONDS:
                await asyncio.sleep(0)
                rested = time.monotonic()
        return trace

    async def answer(self, ids: tuple[int, ...], edits: Edits, query: Query) -> Arrays:
        return (await self._loaded()).answer(ids, edits, query)

    def close(self) -> None:
        """The weights stay: they are small, and may be wanted again."""
