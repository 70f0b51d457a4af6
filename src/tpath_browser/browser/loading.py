"""Loads the live model when the student asks, and lets it go when it fails or is not wanted."""

import asyncio
import time
from dataclasses import replace
from typing import TYPE_CHECKING

from tpath_browser.app.state import Problem
from tpath_browser.browser.workers.download import ShardError
from tpath_browser.browser.workers.live import LiveModel
from tpath_browser.browser.workers.worker import WorkerError

if TYPE_CHECKING:
    from tpath_browser.browser.app import App


PROGRESS_SECONDS = 0.2  # between redraws, which take time from the download


class Loader:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._next_redraw = 0.0
        self._model: LiveModel | None = None
        self._task: asyncio.Future[None] | None = None

    def load(self) -> None:
        app = self._app
        if app.state.live != "absent" or not app.model.card.shards:
            return
        self._model = self._model or LiveModel(app.model.card, app.edition.model_url)
        self._task = asyncio.ensure_future(self._load(self._model))
        app.supply.retry()
        app.show(replace(app.state, live="loading", problems=()))

    def release(self) -> None:
        """Shards that the browser's cache took are not fetched again."""
        if self._task:
            self._task.cancel()
        if self._model:
            self._model.close()
        self._task = self._model = self._app.supply.live = None

    def cancel(self) -> None:
        self.release()
        self._app.show(replace(self._app.state, live="absent", loaded=0))

    def lose(self, error: WorkerError) -> None:
        self._task = None  # it may be the very task that reports the loss
        self.release()
        problem = Problem("memory" if error.out_of_memory else "worker")
        self._app.show(replace(self._app.state, live="absent", loaded=0, problems=(problem,)))

    async def _load(self, model: LiveModel) -> None:
        app = self._app
        try:
            await model.load(self._progress)
        except ShardError as error:
            problem = Problem(error.cause, str(error).rpartition(": ")[0].rpartition("/")[2])
            app.show(replace(app.state, live="absent", problems=(problem,)))
        except WorkerError as error:
            self.lose(error)
        else:
            app.supply.live = model
            app.show(replace(app.state, live="ready", loaded=0))

    def _progress(self, percent: int) -> None:
        state, now = self._app.state, time.monotonic()
        if state.live == "loading" and percent != state.loaded and now >= self._next_redraw:
            self._next_redraw = now + PROGRESS_SECONDS
            self._app.show(replace(state, loaded=percent))
