"""Joins the tour, the self-checks and the tools to the page. Most of them load on first use."""

from dataclasses import replace
from importlib import import_module
from types import ModuleType

import js
from pyodide.ffi import JsProxy, create_proxy

from tpath_browser.app.link import ignored
from tpath_browser.browser import checks
from tpath_browser.browser.app import App
from tpath_browser.browser.timers import Debounce
from tpath_browser.browser.tools import printing, theme
from tpath_browser.browser.tools.dock import Dock

# A link's key, with the module under views.teach and the name of the list that it counts in.
NUMBERED = {
    "tour": ("tour.tour_steps", "STEPS"),
    "journey": ("tour.journey_steps", "STOPS"),
    "question": ("quiz.syllabus", "CHECKS"),
}


def attach(app: App) -> None:
    teaching = Teaching(app)
    app.after_draw.append(teaching.follow)
    app.on_escape.append(teaching.escape)
    listeners = {
        "beforeprint": lambda _: printing.before(app),
        "afterprint": lambda _: printing.after(),
        "change": teaching.choose_step,
        "storage": lambda _: checks.restore(app),  # another tab has answered a question
    }
    for kind, listener in listeners.items():
        js.addEventListener(kind, create_proxy(listener))
    js.matchMedia(theme.SYSTEM_IS_DARK).onchange = create_proxy(lambda _: theme.mark_button())
    checks.restore(app)


def _module(name: str) -> ModuleType:
    return import_module(f"tpath_browser.browser.{name}")


class Teaching:
    def __init__(self, app: App) -> None:
        self._app, self._dock = app, Dock(app)
        self._lang, self._step = "", 0
        # Not at once: the change that is being drawn has yet to write its own link.
        self._embed = Debounce(lambda: _module("host.iframe").follow(app))

    def follow(self) -> None:
        state = self._app.state
        if state.lang != self._lang:
            self._lang = state.lang
            self._adopt_page()
        if self._mend_link():
            return  # that drew again
        if state.tour and state.tour != self._step:
            _module("tour").note_place(state.tour)
        self._step = state.tour or 0
        self._dock.follow()
        if state.embed:
            self._embed.after(0)

    def escape(self) -> bool:
        """Escape closes a stage before the tour that explains it."""
        state = self._app.state
        leaving = "journey" if state.journey else "tour" if state.tour and not state.open else None
        if leaving:
            _module(leaving).leave(self._app)
        return bool(leaving)

    def choose_step(self, event: JsProxy) -> None:
        if event.target.id == "tour-step":
            _module("tour").go(self._app, int(event.target.value))

    def _adopt_page(self) -> None:
        self._dock.adopt_page()
        theme.mark_button()
        tools = js.document.getElementById("card-tools").content
        for card in js.document.querySelectorAll(".card:not(.checks, #console)"):
            card.after(tools.cloneNode(True))

    def _mend_link(self) -> bool:
        app, state = self._app, self._app.state
        for key, (module, name) in NUMBERED.items():
            if (number := getattr(state, key)) and number > len(
                getattr(import_module(f"tpath_browser.features.{module}"), name)
            ):
                problems = (*state.problems, ignored(key, str(number)))
                app.show(replace(state, problems=problems, **{key: None}))  # type: ignore[arg-type]
                return True
        if state.tour and not state.section:
            _module("tour").complete_link(app)
            return True
        return False
