"""The running page: event → update → State → Run → view → DOM."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

import js

from tpath_browser.app.events import Event, Noted, Opened, Program
from tpath_browser.app.keys import Changes
from tpath_browser.app.link import to_link
from tpath_browser.app.run_loader import RunLoader
from tpath_browser.app.state import Problem, State, opening
from tpath_browser.app.update import update
from tpath_browser.browser.host.address_bar import AddressBar
from tpath_browser.browser.screen import Screen
from tpath_browser.browser.timers import at_once
from tpath_browser.features.lesson import CHAPTERS
from tpath_browser.sources.errors import SourceError
from tpath_browser.sources.models import Model
from tpath_browser.ui.language import shipped_language
from tpath_browser.ui.scene import Scene

PRINTED = ("path", *(chapter.sections[0] for chapter in CHAPTERS))
Follower = Callable[[State], object]  # given the state before the change


class App:
    def __init__(self, program: Program, state: State) -> None:
        self.program, self.state = program, state
        self.arrived_by_address = False  # whether the last view was opened from the address
        self.before_draw: list[Follower] = []  # called once for each change of state
        self.with_the_run: list[Callable[[], object]] = []  # before a draw, which they overlap
        self.after_draw: list[Callable[[], object]] = []
        self.runs = RunLoader(at_once, self.draw, self.report)
        self.screen = Screen(self.scene, self.runs, self.draw)
        self.address_bar = AddressBar(self._mark_root)
        self._work: set[asyncio.Task[Any]] = set()
        self._root = js.document.documentElement
        self._opened = False
        self._draws_asked = 0
        self._marked: dict[str, str] = {}

    @property
    def model(self) -> Model:
        return self.program.model(self.state)

    def scene(self) -> Scene:
        language = shipped_language(self.state.lang)
        return Scene(self.state, self.runs.run, self.program.library, language)

    async def prepare(self, link: str) -> None:
        """Gets a link's numbers before the first draw, which would else blank the first screen."""
        state = update(self.state, Opened(link), self.program)
        self.runs.follow(state, self.program.model(state))
        await self.runs.running()
        first = opening(state.lang, self.program.library.edition)
        if to_link(state) == to_link(first) and self.runs.run.complete and not state.problems:
            self.screen.as_built = state

    def dispatch(self, event: Event, *, push: bool = True) -> None:
        """`push` makes a step that Back returns from."""
        before, self._opened = self.state, True
        self.state = update(before, event, self.program)
        if self.state.visits != before.visits:
            self.arrived_by_address = isinstance(event, Opened)
        if isinstance(event, Opened) or (before.problems and not self.state.problems):
            self.runs.retry()
        for follower in self.before_draw:
            follower(before)
        self.runs.follow(self.state, self.model)
        if not isinstance(event, Opened | Noted):
            self.address_bar.write(to_link(self.state), push=push)
            self.screen.announce_soon()
        self.draw()

    def note(self, changes: Changes) -> None:
        self.dispatch(Noted(changes))

    def draw(self) -> None:
        if not self._opened:
            return
        for hook in self.with_the_run:
            hook()
        # Moving or removing the focused control fires events, which may ask for a draw in turn.
        self._draws_asked += 1
        if self._draws_asked > 1:
            return
        try:
            done = 0
            while done < self._draws_asked:
                done = self._draws_asked
                self.screen.draw()
        finally:
            self._draws_asked = 0
        self._mark_root()  # first, since an embedded part is hidden until <html> names it
        for hook in self.after_draw:
            hook()

    def draw_stale(self) -> None:
        """Brings all that is printed up to date, as far as that needs no waiting."""
        for _ in range(2):  # a model in the page has answered by the second time
            self.screen.draw(PRINTED)

    async def draw_all(self) -> None:
        self.draw_stale()
        while self.runs.busy:
            await self.runs.settled()
            self.draw_stale()

    def spawn(self, work: Coroutine[Any, Any, Any]) -> None:
        """The page counts as busy until this is done."""

        def finished(task: "asyncio.Task[Any]") -> None:
            self._work.discard(task)
            self._mark_root()
            task.result()

        task = at_once(work)
        self._work.add(task)
        task.add_done_callback(finished)
        self._mark_root()

    def _mark_root(self) -> None:
        """Says on <html> whether what is in sight is final."""
        state = self.state
        waits_for_model = state.live == "loading" and (
            not self.runs.run.complete
            or bool(self.scene().pending)
            or any(key.needs_weights for key in state.held)
        )
        busy = self.runs.busy or self._work or self.address_bar.behind or waits_for_model
        now = {
            "data-state": "busy" if busy else "ready",
            "data-model": state.live,
            "data-embed": state.embed or "",
        }
        for name, value in now.items() - self._marked.items():
            if value:
                self._root.setAttribute(name, value)
            else:
                self._root.removeAttribute(name)
        self._marked = now

    def report(self, error: SourceError) -> None:
        if self._opened:  # or else opening the link asks again
            problem: Changes = {State.problems: (Problem(error.cause, error.file),)}
            lost_the_model = error.cause in ("worker", "memory")
            self.note({**problem, State.live: "absent"} if lost_the_model else problem)
