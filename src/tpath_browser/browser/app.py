"""The running page: event → State → Run → view → DOM."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import replace
from typing import Any

import js

from tpath_browser.app import link
from tpath_browser.app.prompt import admitted, prompt_text
from tpath_browser.app.state import Problem, State, with_prompt
from tpath_browser.browser.generation import Generation
from tpath_browser.browser.host.address_bar import AddressBar
from tpath_browser.browser.host.files import FetchError
from tpath_browser.browser.host.lms import Lms
from tpath_browser.browser.loading import Loader
from tpath_browser.browser.prompt_box import PromptBox
from tpath_browser.browser.screen import Screen
from tpath_browser.browser.supply import Supply
from tpath_browser.browser.tasks import at_once
from tpath_browser.browser.workers.worker import WorkerError
from tpath_browser.sources.manifest import Edition
from tpath_browser.sources.recorded import Model
from tpath_browser.ui.language import shipped_language
from tpath_browser.ui.scene import Scene


class App:
    def __init__(
        self, edition: Edition, models: dict[str, Model], lms: Lms | None, state: State
    ) -> None:
        self.edition, self.lms, self.state = edition, lms, state
        self.after_draw: list[Callable[[], object]] = []
        self.on_escape: list[Callable[[], bool]] = []
        self.supply = Supply(self._supplied, self._supply_failed)
        self.screen = Screen(self.scene, self.supply, self._supplied)
        self.loader = Loader(self)
        self.generation = Generation(self)
        self.box = PromptBox()
        self.address_bar = AddressBar(self._report)
        self._models = models
        self._work: set[asyncio.Task[Any]] = set()
        self._root = js.document.documentElement
        self._opened = False
        self._draws_asked = 0
        self._reported: dict[str, str] = {}
        self.screen.adopt_page()

    @property
    def model(self) -> Model:
        return self._model_of(self.state)

    def scene(self) -> Scene:
        language, model = shipped_language(self.state.lang), self.model
        return Scene(
            self.state, self.supply.run, self.edition, language, model.tokenizer, model.head_scores
        )

    async def prepare(self, fragment: str) -> None:
        """Gets a link's numbers before the first draw, which would else blank the first screen."""
        wanted = link.from_link(fragment, js.tpath.language)
        model = self._model_of(wanted)
        state, _ = admitted(wanted, self.state, self.edition, model.tokenizer, from_link=True)
        self.supply.follow(state, self._model_of(state))
        await self.supply.running()

    def apply(self, change: str, *, push: bool = True) -> None:
        """Changes the view as this part of a link says."""
        values, _ = link.read_fragment(change)
        if values.get("section"):
            self.screen.go_to(values["section"])
        self.update(link.changed(self.state, values), push=push, retype="text" in values)

    def update(self, state: State, *, push: bool = True, retype: bool = False) -> None:
        """A change that the student made. It clears old problems and goes into the link."""
        if state.problems and state.problems is self.state.problems:
            state = replace(state, problems=())
            self.supply.retry()
        self._admit(state, from_link=False, retype=retype)
        self.address_bar.write(link.to_link(self.state), push=push)
        self._save()
        self.screen.announce_soon()
        self._report()

    def run_prompt(self) -> None:
        """Runs the box's text afresh. Text that the student typed is always the model's."""
        state = self.state
        source, text = ("model", self.box.text) if self.box.edited else (state.source, state.text)
        self.update(with_prompt(state, source, text), retype=True)

    def open_link(self, fragment: str) -> None:
        """A whole view. What is not in links carries over."""
        now, state = self.state, link.from_link(fragment, js.tpath.language)
        state = replace(
            state, live=now.live, loaded=now.loaded, progress=now.progress, playing=now.playing
        )
        self._opened = True
        self.supply.retry()
        self._admit(state, from_link=True, retype=False)
        self._save()
        if section := self.state.embed or self.state.section:
            self.screen.go_to(section)
            self.draw()

    def show(self, state: State) -> None:
        """Goes to a state that is known to be valid, and leaves the link alone."""
        before = self.state
        if self._model_of(state) is not self.model:
            self.loader.release()
            self.screen.panels.forget()
            state = replace(state, live="absent", loaded=0)
        self.state = state
        if state.lang != before.lang:
            self._switch_language()
        self.supply.follow(state, self.model)
        self.draw()

    def draw(self) -> None:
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
        for hook in self.after_draw:
            hook()
        self.generation.look_ahead_soon()
        self._report()

    def draw_stale(self) -> None:
        """Brings every panel up to date as far as that needs no waiting."""
        self.screen.draw(everything=True)

    async def draw_all(self) -> None:
        self.draw_stale()
        while self.supply.busy:
            await self.supply.settled()
            self.draw_stale()

    def announce(self, text: str) -> None:
        self.screen.announce(text)

    def spawn(self, work: Coroutine[Any, Any, Any]) -> None:
        """The page counts as busy until this is done."""

        def finished(task: "asyncio.Task[Any]") -> None:
            self._work.discard(task)
            self._report()
            task.result()

        task = at_once(work)
        self._work.add(task)
        task.add_done_callback(finished)
        self._report()

    def _model_of(self, state: State) -> Model:
        return self._models[self.edition.model(state.model).key]

    def _admit(self, wanted: State, *, from_link: bool, retype: bool) -> None:
        model, shown_text = self._model_of(wanted), prompt_text(self.state, self.model.card)
        state, refused = admitted(wanted, self.state, self.edition, model.tokenizer, from_link)
        text = prompt_text(state, self._model_of(state).card)
        keeps_draft = self.box.edited and state.lang != self.state.lang and not from_link
        self.show(state)
        if refused is not None:
            self.box.put(refused, edited=refused != text)
        elif retype or (text != shown_text and not keeps_draft):
            self.box.put(text)

    def _switch_language(self) -> None:
        draft, edited, scrolled = self.box.text, self.box.edited, js.scrollY
        had_focus = js.document.activeElement.matches("[data-action=language]")
        js.tpath.show(self.state.lang)
        self.screen.adopt_page()
        self.box.put(draft, edited=edited)
        js.scrollTo(0, scrolled)
        if had_focus:
            js.document.querySelector("[data-action=language]").focus()

    def _save(self) -> None:
        if self.lms:
            self.lms.save(link.to_link(self.state), self.state.progress)

    def _report(self) -> None:
        """Says on <html> whether what is in sight is final."""
        waits_for_model = self.state.live == "loading" and (
            not self.supply.run.complete or bool(self.scene().pending)
        )
        busy = self.supply.busy or self._work or self.address_bar.behind or waits_for_model
        now = {
            "data-state": "busy" if busy else "ready",
            "data-model": self.state.live,
            "data-embed": self.state.embed or "",
        }
        for name, value in now.items() - self._reported.items():
            if value:
                self._root.setAttribute(name, value)
            else:
                self._root.removeAttribute(name)
        self._reported = now

    def _supplied(self) -> None:
        if self._opened:
            self.draw()

    def _supply_failed(self, error: FetchError | WorkerError) -> None:
        if not self._opened:
            return  # opening the link asks again
        if isinstance(error, WorkerError):
            self.loader.lose(error)
        else:
            self.show(
                replace(self.state, problems=(Problem("file", str(error).partition(":")[0]),))
            )
