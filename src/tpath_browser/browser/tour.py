"""Moves through the tour, and remembers where the student left it."""

from dataclasses import replace
from typing import Any

from pyodide.ffi import JsProxy

from tpath_browser.app.link import read
from tpath_browser.app.state import State, with_prompt
from tpath_browser.browser.app import App
from tpath_browser.browser.host.storage import recall, remember
from tpath_browser.browser.tools.dock import focus
from tpath_browser.features.tour.tour_steps import STEPS
from tpath_browser.features.tour.view import PLAIN_VIEW

KEY = "tour"
_left_at: dict[str, str] = {}  # stands in where storage is denied


def start(app: App, _button: JsProxy) -> None:
    stored, _ = read([("tour", _left_at.get(KEY) or recall(KEY) or "")])
    go(app, app.state.tour or stored.get("tour") or 1)
    focus(".dock .onward")


def go(app: App, number: int) -> None:
    app.update(replace(with_numbers(app), **_view(min(number, len(STEPS))), playing=False))


def onward(app: App, _button: JsProxy) -> None:
    go(app, (app.state.tour or 0) + 1)


def back(app: App, _button: JsProxy) -> None:
    go(app, max(1, (app.state.tour or 1) - 1))


def leave(app: App, _button: JsProxy = None) -> None:
    app.update(replace(app.state, tour=None))
    focus(".start-tour")


def finish(app: App, _button: JsProxy) -> None:
    app.apply("tour=&open=&section=check")
    note_place(None)
    focus(".checks h3")


def note_place(number: int | None) -> None:
    _left_at[KEY] = str(number or 1)
    remember(KEY, _left_at[KEY])


def complete_link(app: App) -> None:
    """A link with a step but no section is not one that the page wrote, so it lacks the view."""
    state = app.state
    view = _view(state.tour or 1)
    missing = {key: view[key] for key in view if getattr(state, key) == getattr(State, key)}
    # A new tuple, or the link's problems would count as seen.
    app.update(replace(state, problems=(*state.problems,), **missing), push=False)


def with_numbers(app: App) -> State:
    """A prompt that still needs the model has nothing to show, so the opening one stands in."""
    if app.scene().run.origin == "tokenizer" and app.state.live == "absent":
        return with_prompt(app.state, "model", None)
    return app.state


def _view(number: int) -> dict[str, Any]:
    return PLAIN_VIEW | {"tour": number, "open": STEPS[number - 1].open, "section": "path"}
