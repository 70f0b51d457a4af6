"""Keeps the screen's panels up to date: those in sight at once, the others when there is time."""

import json
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass

import js
from pyodide.ffi import JsProxy, create_proxy

from tpath_browser.sources.source import Want
from tpath_browser.ui.dependency_tracking import Drawing
from tpath_browser.ui.scene import Scene

MORPH = js.JSON.parse(json.dumps({"morphStyle": "innerHTML"}))
NEARLY_IN_SIGHT = js.JSON.parse(json.dumps({"rootMargin": "100px"}))
KEPT_BY_MORPHING = re.compile("<(?:img|input|textarea|select|button|a) |scrolls|tabindex")
MORPHED_TAGS = 400  # beyond this, replacing a panel is much faster than morphing it


@dataclass(eq=False)
class Panel:
    name: str
    element: JsProxy
    screens: list[str]  # those that show it; with none, all do
    in_sight: bool
    drawing: Drawing | None = None
    shown: str | None = None
    waiting: bool = False

    def is_on(self, screens: Collection[str]) -> bool:
        return not self.screens or any(name in screens for name in self.screens)


class Panels:
    def __init__(self, on_sight: Callable[[], None], get: Callable[[Want], None]) -> None:
        self._on_sight, self._get = on_sight, get
        self._panels: dict[int, Panel] = {}
        self._observer = js.IntersectionObserver.new(create_proxy(self._seen), NEARLY_IN_SIGHT)

    def find(self) -> None:
        """Takes over the panels of the page as it now stands."""
        self._observer.disconnect()
        self._panels = {}
        for number, element in enumerate(js.document.querySelectorAll("[data-panel]")):
            screen = element.closest("[data-screen]")
            screens = screen.dataset.screen.split() if screen else []
            lazy = bool(element.closest(".part, [data-lazy]"))
            self._panels[number] = Panel(element.dataset.panel, element, screens, in_sight=not lazy)
            if lazy:
                element.panelNumber = number
                self._observer.observe(element)

    def draw(self, scene: Scene, screens: Collection[str], *, whole: bool) -> bool:
        """Redraws what is in sight on these screens, or all of them. Says if anything changed."""
        changed = False
        for panel in self._panels.values():
            if panel.is_on(screens) and (whole or panel.in_sight):
                changed |= self._draw(panel, scene, urgent=True)
            elif panel.drawing and not panel.drawing.same_run(scene):
                panel.drawing = None  # or it would keep the old trace in memory
        return changed

    def draw_one_more(self, scene: Scene, screen: str) -> bool:
        """Redraws one panel that is out of sight. Says whether there was one to draw."""
        for panel in self._panels.values():
            if panel.is_on([screen]) and not (panel.drawing and panel.drawing.is_current(scene)):
                self._draw(panel, scene, urgent=False)
                return True
        return False

    def _draw(self, panel: Panel, scene: Scene, *, urgent: bool) -> bool:
        old = drawing = panel.drawing
        if drawing is None or not drawing.is_current(scene):
            drawing = panel.drawing = Drawing(scene, panel.name)
            if drawing.fault:
                js.console.error(drawing.fault)
        for want in drawing.wanted:
            if urgent or want.cheap:  # the worker is kept free for what is in sight
                self._get(want)
        if drawing is old:
            return False
        # For a moment the same prompt's last view is better than a gap that shifts the page.
        waiting = bool(drawing.wanted and panel.in_sight and old and old.same_run(scene))
        if waiting != panel.waiting:
            panel.waiting = waiting
            panel.element.ariaBusy = "true" if waiting else None
        if waiting or drawing.markup == panel.shown:
            return False
        panel.shown = drawing.markup
        _put(panel.element, str(drawing.markup))
        return True

    def _seen(self, entries: JsProxy, _observer: JsProxy) -> None:
        for entry in entries:
            if panel := self._panels.get(entry.target.panelNumber):
                panel.in_sight = entry.isIntersecting
        self._on_sight()


def _put(element: JsProxy, markup: str) -> None:
    """Morphing keeps the focus, a slider's drag and a picture until the next one is ready."""
    unfolded = None
    if "<details" in markup:
        unfolded = [details.open for details in element.querySelectorAll("details")]
    worth_keeping = markup.count("<") < MORPHED_TAGS and KEPT_BY_MORPHING.search(markup)
    if worth_keeping or element.contains(js.document.activeElement):
        js.Idiomorph.morph(element, markup, MORPH)
    else:
        element.innerHTML = markup
    if unfolded:
        for details, was_open in zip(element.querySelectorAll("details"), unfolded, strict=False):
            details.open = was_open
