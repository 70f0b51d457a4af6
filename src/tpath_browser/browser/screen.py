"""Puts a scene on the screen: the panels, the box, the lit lane, the announcements."""

from collections.abc import Callable, Collection

import js

from tpath_browser.app.prompt import prompt_text
from tpath_browser.app.run_loader import RunLoader
from tpath_browser.app.state import State
from tpath_browser.browser.panels import Panels
from tpath_browser.browser.timers import Debounce
from tpath_browser.features.path.attributes import path_attributes, traced_lane
from tpath_browser.features.path.caption import announcement
from tpath_browser.features.registry import screen_of
from tpath_browser.ui.labels import text_direction
from tpath_browser.ui.scene import NotYet, Scene

QUIET_MS = 250  # before panels that are out of sight are redrawn
SETTLED_MS = 700  # before a change is announced


class Screen:
    def __init__(
        self, scene: Callable[[], Scene], runs: RunLoader, redraw: Callable[[], None]
    ) -> None:
        self._scene, self._runs = scene, runs
        self.panels = Panels(redraw, runs.get)
        self._catch_up = Debounce(self._draw_one_more)
        self._announce = Debounce(self._announce_view)
        self._announced = ""
        # While the state is this one, what the build drew stands, and is taken over in idle time.
        self.as_built: State | None = None
        self.on_filled: list[Callable[[bool], object]] = []  # told whether all is now drawn
        self.on_new_page: list[Callable[[], object]] = []  # each language has its own
        self._adopt_page()

    def _adopt_page(self) -> None:
        self.panels.find()
        self._lang, self._model = js.document.documentElement.lang, ""
        self._box, self._box_holds = js.document.getElementById("prompt"), ("", False)
        tools = js.document.getElementById("card-tools").content
        for card in js.document.querySelectorAll(".card:not(.checks, #console)"):
            card.after(tools.cloneNode(True))
        self._path = js.document.getElementById("path")
        self._attributes: dict[str, str] = {}
        self._lit = 0
        self.showing = ""
        self._filling = True  # a screen is first drawn whole, so that its height is final

    def draw(self, also: Collection[str] = ()) -> None:
        scene = self._scene()
        if scene.state.lang != self._lang:
            self._switch_language(scene.state.lang)
        self._fill_box(scene)
        self._show_prose(scene.model.card.key)
        if (name := screen_of(scene.state)) != self.showing:
            self.showing, self._filling = name, True
            js.tpath.showScreen(name)
        attributes = path_attributes(scene)
        for name, value in attributes.items() - self._attributes.items():
            self._path.setAttribute(name, value)
            if name == "data-open":
                for column in self._path.querySelectorAll("[data-stage]"):
                    column.toggleAttribute("data-opened", column.dataset.stage == value)
        self._attributes = attributes
        if also or scene.state != self.as_built:
            self.as_built = None
        whole = self._filling or bool(also)
        changed = not self.as_built and self.panels.draw(scene, [self.showing, *also], whole=whole)
        self._filling = self._filling and (
            changed or self._runs.busy or scene.state.live == "loading"
        )
        self._light(traced_lane(scene), redrawn=changed)
        self._catch_up.after(QUIET_MS)

    def _switch_language(self, lang: str) -> None:
        scrolled = js.scrollY
        had_focus = js.document.activeElement.matches("[data-action=language]")
        js.tpath.show(lang)
        self._adopt_page()
        for follower in self.on_new_page:
            follower()
        js.scrollTo(0, scrolled)
        if had_focus:
            js.document.querySelector("[data-action=language]").focus()

    def _fill_box(self, scene: Scene) -> None:
        draft = scene.state.draft
        text = prompt_text(scene.state, scene.model) if draft is None else draft
        if (holds := (text, draft is not None)) != self._box_holds:
            self._box_holds = holds
            if self._box.value != text:  # setting it moves the caret
                self._box.value = text
            self._box.dir = text_direction(text, js.document.dir)
            self._box.toggleAttribute("data-edited", draft is not None)

    def _show_prose(self, model: str) -> None:
        """The build writes a paragraph that differs between models once for each."""
        if model != self._model:
            self._model = model
            for block in js.document.querySelectorAll("[data-about]"):
                block.hidden = model not in block.dataset.about.split()

    def announce(self, text: str) -> None:
        self._announce.cancel()
        js.document.getElementById("announcer").textContent = text

    def announce_soon(self) -> None:
        self._announce.after(SETTLED_MS)

    def _light(self, lane: int, *, redrawn: bool) -> None:
        if lane == self._lit and not redrawn:
            return
        self._lit = lane
        wrong = f'[data-traced]:not([data-lane="{lane}"]), [data-lane="{lane}"]:not([data-traced])'
        for element in self._path.querySelectorAll(wrong):
            element.toggleAttribute("data-traced")

    def _draw_one_more(self) -> None:
        scene = self._scene()
        if self._runs.busy or scene.state.live == "loading":
            return  # the end of either draws again
        if drew := self.panels.draw_one_more(scene, self.showing):
            self._light(self._lit, redrawn=True)
            self._catch_up.after(0)
        for follower in self.on_filled:
            follower(not drew)

    def _announce_view(self) -> None:
        try:
            text = announcement(self._scene()).striptags()
        except NotYet:
            return
        if text != self._announced:
            self._announced = text
            self.announce(text)
