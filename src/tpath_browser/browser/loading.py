"""Brings the model's weights when the state says "loading", and lets them go when it does not."""

import asyncio
import time

from tpath_browser.app.state import Problem, State
from tpath_browser.browser.app import App
from tpath_browser.browser.workers.download import downloaded
from tpath_browser.browser.workers.worker import WorkerError
from tpath_browser.sources.errors import SourceError
from tpath_browser.sources.models import Backend

PROGRESS_SECONDS = 0.2  # between redraws, which take time from the download


class Loader:
    def __init__(self, app: App) -> None:
        self._app = app
        self._next_redraw = 0.0
        self._task: asyncio.Future[None] | None = None
        app.before_draw.append(self._follow)

    async def done(self) -> None:
        if self._task:
            await asyncio.wait([self._task])

    async def look_in_cache(self) -> None:
        if (
            keys := await downloaded(self._app.program.library.edition)
        ) != self._app.state.downloaded:
            self._app.note({State.downloaded: keys})

    def _follow(self, before: State) -> None:
        app, earlier = self._app, self._app.program.model(before)
        if earlier is not app.model or (self._task and app.state.live == "absent"):
            if self._task:
                self._task.cancel()
            self._task = None
            earlier.live.backend.close()
        if before.live == "ready" and app.state.live != "ready":
            app.spawn(self.look_in_cache())
        if app.state.live == "loading" and not self._task:
            self._task = asyncio.ensure_future(self._load(app.model.live.backend))

    async def _load(self, backend: Backend) -> None:
        try:
            await backend.load(self._progress)
        except SourceError as error:
            self._task = None  # what has arrived is kept for the next try
            if isinstance(error, WorkerError):
                backend.close()
            problem = Problem(error.cause, error.file)
            self._app.note({State.live: "absent", State.problems: (problem,)})
        else:
            self._app.note({State.live: "ready"})

    def _progress(self, percent: int) -> None:
        state, now = self._app.state, time.monotonic()
        if state.live == "loading" and percent != state.loaded and now >= self._next_redraw:
            self._next_redraw = now + PROGRESS_SECONDS
            self._app.note({State.loaded: percent})
