"""Every handler hangs on the document and finds its control by the markup's attributes."""

from collections.abc import Callable, Coroutine
from dataclasses import replace
from importlib import import_module

import js
from pyodide.ffi import JsProxy, create_proxy

from tpath_browser.app import link
from tpath_browser.browser import focus
from tpath_browser.browser.actions import ACTIONS
from tpath_browser.browser.app import App
from tpath_browser.browser.tools import cells


class Events:
    def __init__(self, app: App) -> None:
        self._app = app
        self._cells = cells.Cells(app)
        self._handlers: dict[str, Callable[[JsProxy], object]] = {
            "click": self._click,
            "input": self._input,
            "change": self._change,
            "keydown": self._keydown,
            "pointerover": self._point,
            "focusin": self._point,
            "focusout": self._leave,
            "pointerdown": lambda _: app.screen.let_go(),
            "wheel": lambda _: app.screen.let_go(),
        }

    def listen(self) -> None:
        app = self._app
        for kind, handler in self._handlers.items():
            js.document.addEventListener(kind, create_proxy(handler))
        follow = create_proxy(lambda _: app.open_link(app.address_bar.read()))
        js.addEventListener("hashchange", follow)

    def replay(self, events: list[JsProxy], typed: dict[int, str]) -> None:
        """What the student did before Python ran. `typed` has each input's value from then."""
        for number, event in enumerate(events):
            if number in typed:
                self._set_key(event.target.dataset.key, typed[number])
            elif handler := self._handlers.get(event.type):
                handler(event)

    def _click(self, event: JsProxy) -> None:
        app = self._app
        control = event.target.closest("[data-action], [data-set], [data-call], [data-cells]")
        if not control:
            return
        if control.tagName == "A":
            if event.ctrlKey or event.metaKey or event.shiftKey:
                return  # it opens in another tab
            event.preventDefault()
        with focus.kept():
            if control.hasAttribute("data-cells"):
                self._cells.select(control, event)
            elif action := control.getAttribute("data-action"):
                ACTIONS[action](app, control)
            elif change := control.getAttribute("data-set"):
                app.apply(change)
                focus.follow_link(change)
            elif name := control.getAttribute("data-call"):
                self._call(name, control)

    def _call(self, name: str, control: JsProxy) -> None:
        module, _, function = name.rpartition(".")
        handler = getattr(import_module(f"tpath_browser.browser.{module}"), function)
        if isinstance(outcome := handler(self._app, control), Coroutine):
            self._app.spawn(outcome)

    def _input(self, event: JsProxy) -> None:
        field = event.target
        if field.id == "prompt":
            self._app.box.mark(edited=True)
            self._app.generation.look_ahead_soon()
        elif key := field.getAttribute("data-key"):
            self._set_key(key, field.value)

    def _set_key(self, key: str, raw: str) -> None:
        values, _ = link.read([(key, raw)])
        self._app.update(link.changed(self._app.state, values), push=False)

    def _change(self, event: JsProxy) -> None:
        if event.target.hasAttribute("data-choose") and (change := event.target.value):
            self._app.apply(change)
            if event.target.options.item(0).hidden:  # a menu, which goes back to its title
                event.target.selectedIndex = 0

    def _keydown(self, event: JsProxy) -> None:
        # A browser's autofill sends a keydown that has no key.
        app, key, target = self._app, getattr(event, "key", ""), event.target
        app.screen.let_go()
        # Safari sends an input method's Enter after the composition has ended, as key code 229.
        if not key or event.isComposing or event.keyCode == 229:
            return
        if key == "Enter" and target.id == "prompt" and not event.shiftKey:
            event.preventDefault()
            app.run_prompt()
        elif key == "Escape":
            self._escape()
        elif not (event.altKey or event.ctrlKey or event.metaKey):
            handled = self._cells.key(target, key) or focus.arrow(target, key)
            if handled:
                event.preventDefault()

    def _escape(self) -> None:
        """Closes the topmost thing that is open."""
        app, state = self._app, self._app.state
        self._cells.hide()
        if js.document.querySelector("dialog:modal"):
            return  # the browser closes it
        if state.value:
            app.update(replace(state, value=None))
        elif any(handle() for handle in app.on_escape):
            return
        elif state.open:
            app.update(replace(state, open=None))
            js.document.querySelector(f"[data-stage={state.open}] [data-action=expand]").focus()
        elif state.token:
            app.update(replace(state, token=None))

    def _point(self, event: JsProxy) -> None:
        self._cells.enter(event)
        lane = event.target.closest("#path [data-lane]")
        self._hover(int(lane.dataset.lane) if lane else None)

    def _leave(self, event: JsProxy) -> None:
        self._cells.hide()
        if not event.relatedTarget:
            self._hover(None)

    def _hover(self, lane: int | None) -> None:
        if lane != self._app.state.hover:
            self._app.show(replace(self._app.state, hover=lane))
