"""Gets the run that a state asks for, and whatever else its panels want.

A run holds its own ids, and only the newest request may set `run`. So one prompt's numbers can
never appear under another's tokens.
"""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from functools import lru_cache
from typing import Any

from tpath_browser.app.prompt import Request, request_for
from tpath_browser.app.state import State
from tpath_browser.model.trace import Trace
from tpath_browser.sources.errors import SourceError
from tpath_browser.sources.models import Model
from tpath_browser.sources.source import OnBlock, Run, Want

Work = Coroutine[Any, Any, None]


async def whole_run(
    request: Request, known: Iterable[Run | None] = (), on_block: OnBlock = None
) -> Run:
    """One that is `known`, or else a new one. With edits, it has the intact run beside it."""
    source, ids, edits = request
    at_hand = {
        Request(run.source, run.ids, run.edits): run for run in known if run and run.complete
    }
    intact = await whole_run(Request(source, ids), at_hand.values()) if edits else None
    run = at_hand.get(request) or await source.run(ids, edits, on_block)
    run.intact = intact
    return run


class OtherRun:
    """A run that a view wants beside the page's own."""

    cheap = True

    def __init__(self, request: Request) -> None:
        self._request, self.run = request, request.source.begin(request.ids)

    @property
    def known(self) -> bool:
        return self.run.complete

    async def get(self) -> None:
        self.run = await whole_run(self._request)


other_run = lru_cache(maxsize=8)(OtherRun)  # more than the panels that may want one at once


class RunLoader:
    def __init__(
        self,
        start: Callable[[Work], "asyncio.Task[None]"],
        on_change: Callable[[], None],
        on_failure: Callable[[SourceError], None],
    ) -> None:
        self.run: Run  # set by the first `follow`
        self._start_task, self._on_change, self._on_failure = start, on_change, on_failure
        self._request: Request | None = None
        self._block = 1
        self._running: asyncio.Task[None] | None = None
        self._ahead: asyncio.Task[None] | None = None
        self._likely: Request | None = None
        self._ahead_on: Request | None = None
        self._foreseen: Run | None = None
        self._getting: dict[Want, asyncio.Task[None]] = {}

    @property
    def busy(self) -> bool:
        return bool(self._unfinished())

    async def running(self) -> None:
        """Waits for the run alone, and not for what panels want."""
        while self._running and not self._running.done():
            await asyncio.wait([self._running])

    async def settled(self) -> None:
        while tasks := self._unfinished():
            await asyncio.wait(tasks)

    def follow(self, state: State, model: Model) -> None:
        """Sets `run` to the best there is now, and goes on to complete it."""
        self._block = state.block or 1
        request, before = request_for(state, model), self._request
        if request == before:
            return
        self._request = request
        begun = self._ahead if self._ahead_on == request else None
        for task in (self._running, None if begun else self._ahead, *self._getting.values()):
            if task:
                task.cancel()
        self._getting.clear()
        self._running = self._ahead = self._ahead_on = None
        if not (before and self._leads_to(request, len(state.added))):
            self.run = request.source.begin(request.ids)
        self._running = self._start(self._complete(request, begun))

    def get(self, want: Want) -> None:
        """What failed is not tried again until `retry`."""
        if want not in self._getting and not want.known:
            self._getting[want] = self._start(want.get())

    def retry(self) -> None:
        self._getting = {want: task for want, task in self._getting.items() if not task.done()}
        if self._request and not self.run.complete and not self.busy:
            self._request = None

    def look_ahead(self, request: Request) -> None:
        """Runs what the student is likely to ask for next, while there is nothing else to do."""
        self._likely = request
        if not self.busy and (self._ahead is None or self._ahead.done()):
            self._ahead = self._start(self._run_ahead(), quiet=True)

    def _leads_to(self, request: Request, added: int) -> bool:
        """What is on show may stay there while it is the same prompt, short of added tokens."""
        shown = self.run
        same_model = shown.complete and shown.piece == request.source.piece
        typed = len(request.ids) - added
        return same_model and len(shown.ids) >= typed and request.ids[: len(shown.ids)] == shown.ids

    def _unfinished(self) -> list["asyncio.Task[None]"]:
        """A want that was met without waiting counts until the page has been told so."""
        untold = [
            task
            for task in self._getting.values()
            if not (task.done() and (task.cancelled() or task.exception()))
        ]
        return [self._running, *untold] if self._running and not self._running.done() else untold

    def _start(self, work: Work, *, quiet: bool = False) -> "asyncio.Task[None]":
        def finished(task: "asyncio.Task[None]") -> None:
            try:
                task.result()
            except asyncio.CancelledError:
                return
            except SourceError as error:
                self._on_failure(error)
            except MemoryError:
                self._on_failure(SourceError("memory"))
            else:
                self._getting = {want: t for want, t in self._getting.items() if t is not task}
            if not quiet:
                self._on_change()

        task = self._start_task(work)
        task.add_done_callback(finished)
        return task

    def _known(self) -> tuple[Run | None, ...]:
        return self.run, self.run.intact, self._foreseen

    async def _complete(self, request: Request, begun: "asyncio.Task[None] | None") -> None:
        def show(trace: Trace) -> None:
            shown = len(self.run.trace.blocks) if self.run.trace else 0
            if shown < self._block <= len(trace.blocks) and not self.run.complete:
                self.run = request.source.begin(request.ids, trace)
                self._on_change()

        if begun and request.ids[:-1] == self.run.ids:  # one more token, which is on its way
            await begun
        elif begun:
            begun.cancel()  # it would show no block early. Those that it has run are kept
        self.run, self._foreseen = await whole_run(request, self._known(), show), None

    async def _run_ahead(self) -> None:
        done = None
        while self._likely and self._likely != done and not self.busy:
            done = self._ahead_on = self._likely
            self._foreseen = await whole_run(done, self._known())
