"""Puts a scene on the screen: the panels, the lit lane, the scroll position, the announcements."""

from collections.abc import Callable

import js
from pyodide.ffi import JsProxy

from tpath_browser.browser.panels import Panels
from tpath_browser.browser.supply import Supply
from tpath_browser.browser.timers import Debounce
from tpath_browser.features.path.attributes import path_attributes, traced_lane
from tpath_browser.features.path.caption import announcement
from tpath_browser.ui.scene import NotYet, Scene

QUIET_MS = 250  # before panels that are out of sight are redrawn
SETTLED_MS = 700  # before a change is announced


class Screen:
    def __init__(
        self, scene: Callable[[], Scene], supply: Supply, redraw: Callable[[], None]
    ) -> None:
        self._scene, self._supply, self._redraw = scene, supply, redraw
        self.panels = Panels(redraw, supply.ask)
        self._catch_up = Debounce(self._draw_one_more)
        self._announce = Debounce(self._announce_view)
        self._announced = ""
        self._goal: JsProxy | None = None

    def adopt_page(self) -> None:
        self.panels.find()
        self._path = js.document.getElementById("path")
        self._attributes: dict[str, str] = {}
        self._lit = 0
        self._goal = None

    def draw(self, *, everything: bool = False) -> None:
        scene = self._scene()
        attributes = path_attributes(scene)
        for name, value in attributes.items() - self._attributes.items():
            self._path.setAttribute(name, value)
            if name == "data-open":
                for column in self._path.querySelectorAll("[data-stage]"):
                    column.toggleAttribute("data-opened", column.dataset.stage == value)
        self._attributes = attributes
        changed = self.panels.draw(scene, everything=everything, within=self._goal)
        self._light(traced_lane(scene), redrawn=changed)
        self._hold_goal()
        self._catch_up.after(QUIET_MS)

    def go_to(self, section: str) -> None:
        """Scrolls there, and stays there while the panels above it fill, or until `let_go`."""
        self._goal = js.document.querySelector(f'[data-section="{section}"]') or None

    def let_go(self) -> None:
        self._goal = None

    def announce(self, text: str) -> None:
        self._announce.cancel()
        js.document.getElementById("announcer").textContent = text

    def announce_soon(self) -> None:
        self._announce.after(SETTLED_MS)

    def _hold_goal(self) -> None:
        if self._goal and self._goal.contains(self._path):
            js.scrollTo(0, 0)
        elif self._goal and not js.document.documentElement.hasAttribute("data-embed"):
            self._goal.scrollIntoView()

    def _light(self, lane: int, *, redrawn: bool) -> None:
        if lane == self._lit and not redrawn:
            return
        self._lit = lane
        wrong = f'[data-traced]:not([data-lane="{lane}"]), [data-lane="{lane}"]:not([data-traced])'
        for element in self._path.querySelectorAll(wrong):
            element.toggleAttribute("data-traced")

    def _draw_one_more(self) -> None:
        scene = self._scene()
        if self._supply.busy or scene.state.live == "loading":
            return  # the end of either draws again
        js.document.documentElement.toggleAttribute("data-settled", True)
        if self.panels.draw_one_more(scene):
            self._light(self._lit, redrawn=True)
            self._hold_goal()
            self._catch_up.after(0)
        else:
            self.let_go()

    def _announce_view(self) -> None:
        try:
            text = announcement(self._scene()).striptags()
        except NotYet:
            return
        if text != self._announced:
            self._announced = text
            self.announce(text)
