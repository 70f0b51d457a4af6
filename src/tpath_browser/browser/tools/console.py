"""The console. Its text and output live here and not in the state, so no link can carry code."""

import asyncio
import json
from typing import TYPE_CHECKING, Any
from weakref import ref

from js import document

from tpath_browser.browser.workers.worker import Worker, WorkerError, start_worker
from tpath_browser.features.console.exercises import EXERCISES
from tpath_browser.features.console.interpreter import Outcome
from tpath_browser.features.console.protocol import ranking_message, run_messages
from tpath_browser.features.console.view import report

if TYPE_CHECKING:
    from tpath_browser.browser.app import App
    from tpath_browser.sources.run import Run


class Console:
    def __init__(self) -> None:
        self.exercise = next(iter(EXERCISES))
        self.drafts: dict[str, str] = {}  # the student's own text for each exercise
        self.status = "idle"
        self.outcome: Outcome | None = None
        self.task: asyncio.Future[None] | None = None
        self._worker: Worker | None = None
        self._handed_over: tuple[ref[Run], bool] | None = None

    @property
    def code(self) -> str:
        return self.drafts.get(self.exercise, EXERCISES[self.exercise].code)

    def show(self, app: "App") -> None:
        frame, editor = document.getElementById("console"), document.getElementById("console-code")
        frame.dataset.status = self.status
        if editor.value != self.code:
            editor.value = self.code
        for choice in frame.querySelectorAll("[data-exercise]"):
            choice.ariaPressed = str(choice.dataset.exercise == self.exercise).lower()
        for task in frame.querySelectorAll("[data-task]"):
            task.hidden = task.dataset.task != self.exercise
        frame.querySelector("#console-run").ariaDisabled = str(self.task is not None).lower()
        frame.querySelector("#console-stop").ariaDisabled = str(self.task is None).lower()
        markup = report(app.scene(), self.status, self.outcome)
        frame.querySelector("#console-report").innerHTML = str(markup)

    async def execute(self, app: "App", code: str) -> None:
        try:
            if self._worker is None:
                self._set(app, "starting")
                self._worker = await start_worker("console_worker", full=True)
            self._set(app, "running")
            await self._hand_over(app, self._worker)
            outcome = Outcome(*json.loads(await self._worker.call("execute", code)))
        except WorkerError as error:
            cause = "memory" if error.out_of_memory else "died" if self._worker else "unstarted"
            self.end(app, cause)
        else:
            self.task = None
            self._set(app, "raised" if outcome.error else "done", outcome)

    def end(self, app: "App", status: str) -> None:
        if self._worker:
            self._worker.terminate()
        self._worker = self._handed_over = self.task = None
        self._set(app, status)

    async def _hand_over(self, app: "App", worker: Worker) -> None:
        await app.supply.running()
        scene = app.scene()
        run, position = scene.run, scene.position
        if (present := (ref(run), run.complete)) != self._handed_over:
            for message in run_messages(run, scene.tokenizer):
                await worker.call("take", *message)
            self._handed_over = present
        await worker.call("take", *ranking_message(run, position))

    def _set(self, app: "App", status: str, outcome: Outcome | None = None) -> None:
        self.status, self.outcome = status, outcome
        self.show(app)


_console = Console()


def keep_text(_app: "App", editor: Any) -> None:
    _console.drafts[_console.exercise] = editor.value


def restore(app: "App") -> None:
    """Another language brings a fresh console, which must be filled in again."""
    if not document.getElementById("console").hasAttribute("data-status"):
        _console.show(app)


def choose(app: "App", button: Any) -> None:
    _console.exercise = button.dataset.exercise
    _console.show(app)


def start_over(app: "App", _button: Any) -> None:
    _console.drafts.pop(_console.exercise, None)
    _console.show(app)


def run(app: "App", _element: Any) -> None:
    if _console.task is None:
        _console.task = asyncio.ensure_future(_console.execute(app, _console.code))


def stop(app: "App", _button: Any) -> None:
    if _console.task is not None:
        _console.task.cancel()
        _console.end(app, "stopped")
