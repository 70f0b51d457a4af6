"""Adds the next token, and uses the worker's idle time on what the student may do next."""

import asyncio
import random
from dataclasses import replace
from typing import TYPE_CHECKING

from tpath_browser.analysis.queries import Logits
from tpath_browser.app.prompt import prompt_ids, refusal, token_limit
from tpath_browser.app.state import Problem, State, with_added, with_prompt
from tpath_browser.browser.timers import Debounce
from tpath_browser.model.sampling import dice, draw
from tpath_browser.ui.scene import NotYet

if TYPE_CHECKING:
    from tpath_browser.browser.app import App

PAUSE_MS = 60


class Generation:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._turn = asyncio.Lock()  # quick presses each add a token, one after another
        self._luck = random.getrandbits(32)  # the next draw's seed, where the link sets none
        self._pause = Debounce(self._look_ahead)

    async def add_token(self) -> None:
        """Draws from the last position, whichever token is pinned."""
        app = self._app
        async with self._turn:
            if app.box.edited:
                app.run_prompt()
            await app.supply.running()
            run, limit = app.supply.run, token_limit(app.model.card)
            if app.box.edited or not run.complete:
                return  # the page already says what was refused or is missing
            if len(run.ids) >= limit:
                app.update(replace(app.state, problems=(Problem("full", limit=limit),)))
                return
            if not run.knows(last := Logits(len(run.ids) - 1)):
                app.supply.ask(run, last)
                await app.supply.settled()
            if drawn := self._after_a_draw():
                self._luck = random.getrandbits(32)
                app.update(drawn)

    def look_ahead_soon(self) -> None:
        if self._app.supply.live:
            self._pause.after(PAUSE_MS)

    def _after_a_draw(self) -> State | None:
        scene, state = self._app.scene(), self._app.state
        position = len(scene.run.ids) - 1
        try:
            shares = scene.distribution(position)
        except NotYet:
            return None
        (rank,) = draw(shares, dice(self._luck if state.seed is None else state.seed, position))
        # A drawn token that could not be run is drawn again, not followed by another.
        earlier = state.added[: len(state.added) - len(scene.pending)]
        return with_added(state, (*earlier, int(shares.ranking.ids[rank])))

    def _look_ahead(self) -> None:
        """Runs the text that is being typed, or else the token that a press would add."""
        app, model = self._app, self._app.model
        if app.box.edited:
            likely: State | None = with_prompt(app.state, "model", app.box.text)
        else:
            likely = self._after_a_draw()
        if not likely or likely.source != "model" or likely.off:
            return
        if not refusal(likely, model.card, model.tokenizer):
            app.supply.look_ahead(prompt_ids(likely, model.card, model.tokenizer))
