"""The console's worker, and what came of its last run."""

import asyncio
import json
from functools import cache
from weakref import ref

import js
from pyodide.ffi import JsProxy

from tpath_browser.app.prompt import request_for
from tpath_browser.app.state import State
from tpath_browser.browser.app import App
from tpath_browser.browser.timers import Debounce
from tpath_browser.browser.workers.worker import Worker, WorkerError, start_worker
from tpath_browser.features.console import EXERCISE
from tpath_browser.features.console.interpreter import Outcome
from tpath_browser.features.console.protocol import ranking_message, run_messages
from tpath_browser.features.console.view import present_code, report
from tpath_browser.sources.errors import SourceError
from tpath_browser.sources.source import Run

PRINTING_MS = 100  # between redraws while the code prints


class Console:
    def __init__(self, app: App) -> None:
        self._app = app
        self._status = "idle"
        self._outcome = Outcome()
        self._ran_on: tuple[object, ...] = ()  # the output is shown only beside these
        self._show_soon = Debounce(self._show)
        self._task: asyncio.Future[None] | None = None
        self._worker: Worker | None = None
        self._handed_over: tuple[ref[Run], bool] | None = None
        app.screen.on_new_page.append(self._show)
        app.before_draw.append(self._drop_old_output)

    def run(self) -> None:
        if self._task is None:
            self._ran_on = self._about(self._app.state)
            self._task = asyncio.ensure_future(self._execute(present_code(self._app.state)))

    def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()
            self._end("stopped")

    def _about(self, state: State) -> tuple[object, ...]:
        request = request_for(state, model := self._app.program.model(state))
        return state[EXERCISE], model, request.ids, request.edits

    def _drop_old_output(self, before: State) -> None:
        if self._about(before) != self._about(self._app.state):
            self._show()

    def _show(self) -> None:
        frame = js.document.getElementById("console")
        frame.dataset.status = self._status
        frame.querySelector("#console-run").ariaDisabled = str(self._task is not None).lower()
        frame.querySelector("#console-stop").ariaDisabled = str(self._task is None).lower()
        status, outcome = self._status, self._outcome
        if self._ran_on != self._about(self._app.state):
            status, outcome = status if self._task else "idle", Outcome()
        markup = report(self._app.scene(), status, outcome)
        frame.querySelector("#console-report").innerHTML = str(markup)

    async def _execute(self, code: str) -> None:
        try:
            self._outcome = Outcome()
            if self._worker is None:
                self._set("starting", self._outcome)
                self._worker = await start_worker("console_worker", "full")
                self._worker.on_told = self._printed
            self._set("running", self._outcome)
            await self._hand_over(self._worker)
            outcome = Outcome(*json.loads(await self._worker.call("execute", code)))
        except WorkerError as error:
            cause = "memory" if error.out_of_memory else "died" if self._worker else "unstarted"
            self._end(cause)
        except SourceError as error:
            self._end("idle")
            self._app.report(error)
        else:
            self._task = None
            self._set("raised" if outcome.error else "done", outcome)
            js.document.getElementById("console-report").scrollIntoView(block="nearest")

    def _printed(self, text: str) -> None:
        self._outcome = Outcome(self._outcome.printed + text)
        if not self._show_soon.pending:
            self._show_soon.after(PRINTING_MS)

    def _end(self, status: str) -> None:
        if self._worker:
            self._worker.terminate()
        self._worker = self._handed_over = self._task = None
        self._set(status, self._outcome)

    async def _hand_over(self, worker: Worker) -> None:
        await self._app.runs.running()
        scene = self._app.scene()
        run, position = scene.run, scene.position
        if (present := (ref(run), run.complete)) != self._handed_over:
            for message in run_messages(run, scene.model.tokenizer):
                await worker.call("take", *message)
            self._handed_over = present
        await worker.call("take", *ranking_message(run, position))

    def _set(self, status: str, outcome: Outcome) -> None:
        self._status, self._outcome = status, outcome
        self._show()


_console = cache(Console)


def run(app: App, _element: JsProxy) -> None:
    _console(app).run()


def stop(app: App, _button: JsProxy) -> None:
    _console(app).stop()
