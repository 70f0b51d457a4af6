"""Turns the browser's events into the app's. A control is found by its markup's attributes."""

import math
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from importlib import import_module

import js
from pyodide.ffi import JsProxy, create_proxy

from tpath_browser.app.events import Changed, Entered, Opened, Pressed
from tpath_browser.app.prompt import prompt_text
from tpath_browser.app.state import State
from tpath_browser.browser import focus
from tpath_browser.browser.app import App
from tpath_browser.browser.generation import Generation
from tpath_browser.browser.tools import editor
from tpath_browser.browser.tools.cells import Cells, changing
from tpath_browser.features.console import DRAFTS, EXERCISE
from tpath_browser.features.page import WRITING
from tpath_browser.features.page.escape import way_out

CONTROLS = "[data-action]:not(select), [data-set], [data-call], [data-cells]"
EDITOR = "console-code"
DOUBLE_MS, DOUBLE_PIXELS = 400, 12


def find_call(name: str) -> Callable[[App, JsProxy], object]:
    """A `data-call` is for what only a browser can do. Its module loads on first use."""
    module, _, function = name.rpartition(".")
    return getattr(import_module(f"{__package__}.{module}"), function)


class Events:
    def __init__(self, app: App, generation: Generation) -> None:
        self._app, self._generation = app, generation
        self._cells = Cells(app)
        self._last_press = (0.0, 0.0, 0.0, "")  # when, where, and on what kind of control
        self._handlers: dict[str, Callable[[JsProxy], object]] = {
            "click": self._click,
            "input": lambda event: self._enter(event.target, event.target.value),
            "change": self._change,
            "keydown": self._keydown,
            "pointerover": self._point,
            "focusin": self._point,
            "focusout": self._leave,
        }

    def listen(self) -> None:
        for kind, handler in self._handlers.items():
            js.document.addEventListener(kind, create_proxy(handler))
        for kind in ("popstate", "hashchange"):
            js.addEventListener(kind, create_proxy(self._follow_address))

    def _follow_address(self, event: JsProxy) -> None:
        # "hashchange" comes a moment later, and a link that waits to be written would get in first.
        if event.type == "hashchange" or self._app.address_bar.behind:
            self._app.dispatch(Opened(self._app.address_bar.read()))

    def replay(self, events: list[JsProxy], typed: dict[int, str]) -> None:
        """What the student did before Python ran. `typed` has each input's value from then."""
        for number, event in enumerate(events):
            if number in typed:
                self._enter(event.target, typed[number])
            elif handler := self._handlers.get(event.type):
                handler(event)

    def _click(self, event: JsProxy) -> None:
        if not (control := event.target.closest(CONTROLS)):
            return
        if control.tagName == "A":
            if event.ctrlKey or event.metaKey or event.shiftKey:
                return  # it opens in another tab
            event.preventDefault()
        data = dict(js.Object.entries(control.dataset).to_py())
        if self._strayed(
            event, data.get("action") or data.get("call") or data.get("set", "").partition("=")[0]
        ):
            return
        if menu := control.closest(":popover-open"):
            menu.hidePopover()
        with focus.kept(data.get("focus")), _holding_place(control, "holdsPlace" in data):
            if "cells" in data:
                self._cells.select(control, event)
            elif "action" in data:
                self._press(control, data)
            elif "set" in data:
                self._app.dispatch(changing(control, data["set"]))
            else:
                self._call(data["call"], control)

    def _strayed(self, event: JsProxy, kind: str) -> bool:
        """Whether this is a double press's second half, on a control that the first put there."""
        when, x, y, last = self._last_press
        near = math.hypot(event.clientX - x, event.clientY - y) < DOUBLE_PIXELS
        if event.detail and near and event.timeStamp - when < DOUBLE_MS and kind != last:
            return True
        self._last_press = (event.timeStamp, event.clientX, event.clientY, kind)
        return False

    def _press(self, control: JsProxy, data: dict[str, str]) -> None:
        if data["action"] == "generate":  # it has to wait for numbers
            self._app.spawn(self._generation.add_token())
        elif data["action"] == "share":  # it needs the page's address
            self._call("tools.share.show", control)
        else:
            stops_writing = data["action"] == "write-on" and self._app.state[WRITING]
            push = not (stops_writing or control.closest("[data-in-place]"))
            self._app.dispatch(Pressed(data["action"], data), push=push)

    def _call(self, name: str, control: JsProxy) -> None:
        if isinstance(outcome := find_call(name)(self._app, control), Coroutine):
            self._app.spawn(outcome)

    def _enter(self, field: JsProxy, value: str) -> None:
        app = self._app
        if field.id == "prompt":
            app.note({State.draft: None if value == prompt_text(app.state, app.model) else value})
        elif field.id == EDITOR:
            app.note({DRAFTS: {**app.state[DRAFTS], app.state[EXERCISE]: value}})
        elif key := field.getAttribute("data-key"):
            app.dispatch(Entered(key, value), push=False)

    def _change(self, event: JsProxy) -> None:
        menu = event.target
        if menu.matches("select[data-action]"):
            self._app.dispatch(Pressed(menu.dataset.action, {"value": menu.value}))
        elif menu.hasAttribute("data-choose") and (change := menu.value):
            self._app.dispatch(Changed(change))
            if menu.options.item(0).hidden:  # a menu, which goes back to its title
                menu.selectedIndex = 0

    def _keydown(self, event: JsProxy) -> None:
        # A browser's autofill sends a keydown that has no key.
        app, key, target = self._app, getattr(event, "key", ""), event.target
        # Safari sends an input method's Enter after the composition has ended, as key code 229.
        if not key or event.isComposing or event.keyCode == 229:
            return
        if key == "Enter" and target.id == "prompt" and not event.shiftKey:
            event.preventDefault()
            app.dispatch(Pressed("run"))
        elif key == "Enter" and target.id == EDITOR and (event.ctrlKey or event.metaKey):
            event.preventDefault()
            self._call("tools.console.run", target)
        elif event.code == "KeyP" and (event.ctrlKey or event.metaKey) and not event.shiftKey:
            event.preventDefault()  # the browser would not wait for the panels
            self._call("tools.printing.start", target)
        elif key == "Escape" and target.id != EDITOR:
            self._escape()
        elif not (event.altKey or event.ctrlKey or event.metaKey):
            if target.id == EDITOR:
                handled = editor.take_key(target, event)
            else:
                handled = self._cells.key(target, key) or focus.arrow(target, key)
            if handled:
                event.preventDefault()

    def _escape(self) -> None:
        self._cells.hide()
        if not js.document.querySelector("dialog:modal, :popover-open") and (
            way := way_out(self._app.state)
        ):
            with focus.kept(way.focus):
                self._app.dispatch(way.event)

    def _point(self, event: JsProxy) -> None:
        self._cells.enter(event)
        lane = event.target.closest("#path [data-lane]")
        # A finger never moves away, so what it touched or gave the focus would stay traced.
        if event.type == "pointerover":
            self._hover(int(lane.dataset.lane) if lane and event.pointerType != "touch" else None)
        elif event.target.matches(":focus-visible"):
            self._hover(int(lane.dataset.lane) if lane else None)

    def _leave(self, event: JsProxy) -> None:
        self._cells.hide()
        if not event.relatedTarget:
            self._hover(None)

    def _hover(self, lane: int | None) -> None:
        if lane != self._app.state.hover:
            self._app.note({State.hover: lane})


@contextmanager
def _holding_place(control: JsProxy, wanted: bool) -> Iterator[None]:
    """Keeps a control where it was in the window, though what is above it closes."""
    top = control.getBoundingClientRect().top if wanted else 0
    yield
    if wanted and control.isConnected:
        js.scrollBy(0, control.getBoundingClientRect().top - top)
