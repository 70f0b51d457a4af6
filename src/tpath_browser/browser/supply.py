"""Finds the run that a state asks for, and the answers that its panels ask for.

A run holds its own ids, and only the newest request may set `run`. So one prompt's numbers can
never appear under another's tokens.
"""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple

from tpath_browser.analysis.queries import Logits, Query
from tpath_browser.app.prompt import prompt_ids
from tpath_browser.app.state import State
from tpath_browser.browser.host.files import FetchError, fetch_arrays
from tpath_browser.browser.tasks import at_once
from tpath_browser.browser.workers.live import LiveModel
from tpath_browser.browser.workers.worker import WorkerError
from tpath_browser.model.edits import NOTHING_OFF, Off
from tpath_browser.model.trace import Trace
from tpath_browser.sources.example.run import course_run
from tpath_browser.sources.manifest import Example
from tpath_browser.sources.recorded import Model
from tpath_browser.sources.run import Run
from tpath_browser.sources.wire.recording import TRACE_FILE


class Request(NamedTuple):
    origin: str
    model: Model
    ids: tuple[int, ...]
    off: Off = NOTHING_OFF


class Supply:
    def __init__(
        self,
        on_change: Callable[[], None],
        on_failure: Callable[[FetchError | WorkerError], None],
    ) -> None:
        self.run: Run  # set by the first `follow`
        self.live: LiveModel | None = None  # once it has loaded
        self._on_change, self._on_failure = on_change, on_failure
        self._request: Request | None = None
        self._block = 0
        self._running: asyncio.Task[None] | None = None
        self._ahead: asyncio.Task[None] | None = None
        self._draft: tuple[int, ...] = ()
        self._foreseen: Run | None = None
        self._asked: dict[tuple[Run, Query], asyncio.Task[None]] = {}

    @property
    def busy(self) -> bool:
        return bool(self._unfinished())

    async def running(self) -> None:
        """Waits for the run alone, and not for the answers that panels have asked for."""
        while self._running and not self._running.done():
            await asyncio.wait([self._running])

    async def settled(self) -> None:
        while tasks := self._unfinished():
            await asyncio.wait(tasks)

    def follow(self, state: State, model: Model) -> None:
        """Sets `run` to the best there is now, and goes on to complete it."""
        self._block = state.block
        request, before = self._request_for(state, model), self._request
        if request == before:
            return
        self._request = request
        for task in (self._running, self._ahead, *self._asked.values()):
            if task:
                task.cancel()
        self._asked.clear()
        self._running = self._ahead = None
        if request.origin == "course":
            self.run = course_run(state.lang)
        elif request.origin == "tokenizer":
            self.run = model.tokens_only(request.ids)
        elif example := request.origin == "recording" and model.example(request.ids):
            self.run = model.recorded(request.ids)
            self._running = self._start(self._fetch_recording(model, example))
        elif self.live:
            # What is on show stays there while it is the same prompt, short of some added tokens.
            shown, typed = self.run, len(request.ids) - len(state.added)
            same_model = before is not None and before.model is model and shown.origin != "course"
            leads_here = len(shown.ids) >= typed and request.ids[: len(shown.ids)] == shown.ids
            if not (same_model and shown.complete and leads_here):
                self.run = model.live(request.ids)
            self._running = self._start(self._run_live(self.live, request))

    def ask(self, run: Run, query: Query) -> None:
        """A query that failed is not asked again until `retry`."""
        if (run, query) not in self._asked and self._request:
            self._asked[run, query] = self._start(self._answer(self._request.model, run, query))

    def retry(self) -> None:
        self._asked = {key: task for key, task in self._asked.items() if not task.done()}
        if self._request and not self.run.complete and not self.busy:
            self._request = None

    def look_ahead(self, ids: tuple[int, ...]) -> None:
        """Runs what the student is likely to ask for next, while the worker has nothing to do."""
        self._draft = ids
        idle = not self.busy and (self._ahead is None or self._ahead.done())
        if idle and self.live and self._request:
            self._ahead = self._start(self._run_drafts(self.live, self._request.model), quiet=True)

    def _request_for(self, state: State, model: Model) -> Request:
        ids = prompt_ids(state, model.card, model.tokenizer)
        if state.source == "course":
            return Request("course", model, ids)
        # Weights must never be shown beside values that came from other weights.
        if self.live and (state.off or state.value or not model.example(ids)):
            return Request("live", model, ids, state.off)
        for length in range(len(ids), len(ids) - len(state.added) - 1, -1):
            if model.example(ids[:length]):
                return Request("recording", model, ids[:length])
        return Request("tokenizer", model, ids)

    def _unfinished(self) -> list["asyncio.Task[None]"]:
        return [task for task in (self._running, *self._asked.values()) if task and not task.done()]

    def _start(
        self, work: Coroutine[Any, Any, None], *, quiet: bool = False
    ) -> "asyncio.Task[None]":
        def finished(task: "asyncio.Task[None]") -> None:
            try:
                task.result()
            except asyncio.CancelledError:
                return
            except (FetchError, WorkerError) as error:
                self._on_failure(error)
            except MemoryError:
                self._on_failure(WorkerError("The page ran out of memory.", out_of_memory=True))
            if not quiet:
                self._on_change()

        task = at_once(work)
        task.add_done_callback(finished)
        return task

    async def _fetch_recording(self, model: Model, example: Example) -> None:
        last = Logits(len(example.ids) - 1)
        paths = (f"{example.folder}/{name}" for name in (TRACE_FILE, last.file_name))
        recording, logits = await asyncio.gather(*map(fetch_arrays, paths))
        self.run = model.recorded(example.ids, recording)
        self.run.learn(last, logits)

    async def _run_live(self, live: LiveModel, request: Request) -> None:
        model, ids, off = request.model, request.ids, request.off

        def show(trace: Trace) -> None:
            shown = len(self.run.trace.blocks) if self.run.trace else 0
            due = shown < self._block <= len(trace.blocks)
            if due and not self.run.complete:
                self.run = model.live(ids, trace)
                self._on_change()

        intact = await self._whole(live, model, ids, NOTHING_OFF) if off else None
        self.run = await self._whole(live, model, ids, off, show)
        self.run.intact, self._foreseen = intact, None

    async def _run_drafts(self, live: LiveModel, model: Model) -> None:
        while not (self._foreseen and self._foreseen.ids == self._draft):
            self._foreseen = await self._whole(live, model, self._draft, NOTHING_OFF)

    async def _whole(
        self,
        live: LiveModel,
        model: Model,
        ids: tuple[int, ...],
        off: Off,
        on_block: Callable[[Trace], None] | None = None,
    ) -> Run:
        """A complete live run with its last logits: one that is at hand, or a new one."""
        for known in (self.run, self.run.intact, self._foreseen):
            same = known and (known.origin, known.ids, known.off) == ("live", ids, off)
            if known and same and known.complete and known.piece == model.tokenizer.piece:
                return known
        run, last = model.live(ids, await live.forward(ids, off, on_block)), Logits(len(ids) - 1)
        run.learn(last, await live.answer(ids, off, last))
        return run

    async def _answer(self, model: Model, run: Run, query: Query) -> None:
        if (example := run.origin == "recording" and model.example(run.ids)) and run.holds(query):
            answer = await fetch_arrays(f"{example.folder}/{query.file_name}")
        elif self.live:
            answer = await self.live.answer(run.ids, run.off, query)
        else:
            return
        run.learn(query, answer)
        del self._asked[run, query]
