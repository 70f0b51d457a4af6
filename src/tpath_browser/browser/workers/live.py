"""A large model as the page sees it: loaded into a worker, and run there."""

import asyncio
import json
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict

from tpath_browser.analysis.queries import Query
from tpath_browser.browser.timers import at_once
from tpath_browser.browser.workers.download import fetch_shard
from tpath_browser.browser.workers.worker import Worker, WorkerError, start_worker
from tpath_browser.model.edits import Edits
from tpath_browser.model.trace import Trace
from tpath_browser.model.trace_cache import TraceCache, reusable
from tpath_browser.model.weights import Arrays
from tpath_browser.sources.errors import SourceError
from tpath_browser.sources.manifest import ModelCard, Shard
from tpath_browser.sources.source import OnBlock
from tpath_browser.sources.wire.packing import unpack
from tpath_browser.sources.wire.recording import begin_trace, extend_trace, prompt_json, query_json

PARALLEL_SHARDS = 3
QUEUED_TOKENS = 72  # tokens × blocks that may wait in the worker: a fifth of a second


async def _started_worker() -> Worker:
    worker = await start_worker("model_worker", "kernel")
    try:
        await worker.call("use_kernel")
    except BaseException:  # a cancelled start, too
        worker.terminate()
        raise
    return worker


class InWorker:
    def __init__(self, card: ModelCard, model_url: str) -> None:
        self.card = card
        self._model_url = model_url
        self._starting: asyncio.Future[Worker] | None = None
        self._decoded: set[Shard] = set()
        self._cache = TraceCache()
        self._turn = asyncio.Lock()

    async def load(self, on_percent: Callable[[int], None]) -> None:
        """After a failure it may be called again, and then fetches only what is missing."""
        if self._starting and self._starting.done() and self._starting.exception():
            self._starting = None
        self._starting = self._starting or asyncio.ensure_future(_started_worker())
        missing = [shard for shard in self.card.shards if shard not in self._decoded]
        arrived = sum(shard.size for shard in self._decoded)

        def count(size: int) -> None:
            nonlocal arrived
            arrived += size
            on_percent(min(99, 100 * arrived // self.card.download_size))

        async def take_shards() -> None:
            while missing:
                shard = missing.pop(0)
                try:
                    data = await fetch_shard(self.card, shard, self._model_url, count)
                    await (await self._worker()).call("decode", data)
                except Exception:
                    missing.clear()  # the others finish what they hold, and stop
                    raise
                self._decoded.add(shard)

        takers = [take_shards() for _ in range(PARALLEL_SHARDS)]
        for outcome in await asyncio.gather(*takers, return_exceptions=True):
            if isinstance(outcome, BaseException):
                raise outcome
        await (await self._worker()).call("assemble", json.dumps(asdict(self.card.config)))

    async def forward(self, ids: tuple[int, ...], edits: Edits, on_block: OnBlock) -> Trace:
        async with self._turn:
            return await self._pass(ids, edits, on_block)

    async def _pass(self, ids: tuple[int, ...], edits: Edits, on_block: OnBlock) -> Trace:
        """The worker holds one at a time, and drops one that is cancelled after a few blocks."""
        worker, config = await self._worker(), self.card.config
        self._cache.make_room(ids)
        pasts = deque(reusable(self._cache.traces(), ids, edits, b) for b in range(config.blocks))
        known = deque(len(past or ()) for past in pasts)
        replies = deque([at_once(worker.call("begin", prompt_json(ids, edits)))])
        ahead = 1 + QUEUED_TOKENS // max(1, len(ids) - known[-1])

        async def next_reply() -> Arrays:
            while known and len(replies) <= ahead:  # so that the worker runs while the page draws
                replies.append(at_once(worker.call("step", known.popleft())))
            return unpack(await replies.popleft())

        try:
            trace = begin_trace(config, ids, await next_reply(), edits)
            while pasts:
                trace = extend_trace(trace, await next_reply(), pasts.popleft())
                self._cache.keep(trace)
                if on_block and pasts:
                    on_block(trace)
            return trace
        finally:
            for reply in replies:
                if not reply.cancel():
                    reply.exception()  # a dead worker fails them all, and once is enough to say so

    async def answer(self, ids: tuple[int, ...], edits: Edits, query: Query) -> Arrays:
        worker = await self._worker()
        return unpack(await worker.call("answer", prompt_json(ids, edits), query_json(query)))

    def close(self) -> None:
        """Gives the worker's memory back."""
        if self._starting and not self._starting.cancel():
            with suppress(SourceError):
                self._starting.result().terminate()
        self._starting, self._decoded, self._cache = None, set(), TraceCache()

    async def _worker(self) -> Worker:
        if self._starting is None:
            raise WorkerError("The model is not loaded.")
        if self._starting.done():
            return self._starting.result()
        return await asyncio.shield(self._starting)
