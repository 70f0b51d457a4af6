"""Adds the next token, and uses the worker's idle time on what the student may do next."""

import asyncio
import random
from collections.abc import Callable

from tpath_browser.app.events import Event, Pressed
from tpath_browser.app.prompt import prompt_text, request_for, typed_ids
from tpath_browser.app.update import update
from tpath_browser.browser.app import App
from tpath_browser.browser.loading import Loader
from tpath_browser.browser.timers import Debounce
from tpath_browser.features.page import WRITING, WRITTEN
from tpath_browser.features.page.next_token import next_token

PAUSE_MS = 60
READING_SECONDS = 0.09  # between the tokens of "Write on", so that each is seen to come


class Generation:
    def __init__(self, app: App, loader: Loader) -> None:
        self._app, self._loader = app, loader
        self._turn = asyncio.Lock()  # quick presses each add a token, one after another
        self._luck = random.getrandbits(32)  # the next draw's seed, where the link sets none
        self._pause = Debounce(self._look_ahead)
        self._writing = False
        self._looked_after: tuple[int, ...] = ()
        app.with_the_run.append(self._keep_ahead)
        app.after_draw += [self._write_if_asked, self._look_ahead_soon]

    async def add_token(self) -> None:
        if self._app.state.draft is not None:
            self._app.dispatch(Pressed("run"))
        await self._add_token(wanted=lambda: True)

    def _write_if_asked(self) -> None:
        if self._app.state[WRITING] and not self._writing:
            self._writing = True
            self._app.spawn(self._write())

    async def _write(self) -> None:
        app = self._app
        try:
            while app.state[WRITING]:
                await asyncio.sleep(READING_SECONDS)
                before = app.state.added
                await self._add_token(wanted=lambda: app.state[WRITING])
                request = request_for(app.state, app.model)
                can_go_on = len(request.ids) == len(
                    typed_ids(app.state, app.model) + app.state.added
                )
                if app.state[WRITING] and (app.state.added == before or not can_go_on):
                    app.note({WRITING: False})
        finally:
            self._writing = False

    async def _add_token(self, wanted: Callable[[], bool]) -> None:
        app = self._app
        pressed_on = self._prompt()
        async with self._turn:
            if app.model.card.in_page:
                await self._loader.done()
            await app.runs.running()
            if self._prompt() != pressed_on or app.state.draft is not None:
                return  # another prompt has come meanwhile, or this one was refused
            if app.runs.run.complete and wanted():
                event, self._luck = next_token(app.scene(), self._luck), random.getrandbits(32)
                goes_on = app.state[WRITING] and len(app.state.added) > app.state[WRITTEN].start
                app.dispatch(event, push=not goes_on)  # Back takes back a whole press

    def _prompt(self) -> tuple[object, ...]:
        state = self._app.state
        return state.source, state.model, prompt_text(state, self._app.model)

    def _has_a_worker(self) -> bool:
        return self._app.state.live == "ready" and not self._app.model.card.in_page

    def _look_ahead_soon(self) -> None:
        if self._has_a_worker():
            self._pause.after(PAUSE_MS)

    def _keep_ahead(self) -> None:
        """Someone who has just added a token may press again at once."""
        app = self._app
        just_added = app.state.added and app.runs.run.ids != self._looked_after
        if just_added and self._has_a_worker() and not (app.scene().pending or app.state.draft):
            self._look_ahead()

    def _look_ahead(self) -> None:
        """Runs the text that is being typed, or else the token that a press would add."""
        app = self._app
        if app.state.draft is not None:
            event: Event = Pressed("run")
        elif app.runs.run.complete:
            event, self._looked_after = next_token(app.scene(), self._luck), app.runs.run.ids
        else:
            return
        likely = update(app.state, event, app.program)
        request = request_for(likely, app.model)
        if request.source is app.model.live and not (likely.problems or request.edits):
            app.runs.look_ahead(request)
