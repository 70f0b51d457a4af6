"""Plays a token's journey along the path."""

from dataclasses import replace
from functools import cache

from pyodide.ffi import JsProxy

from tpath_browser.browser.app import App
from tpath_browser.browser.timers import Debounce
from tpath_browser.browser.tools.dock import focus
from tpath_browser.features.tour.journey_steps import STOPS

READING_MS = 5000


def start(app: App, _button: JsProxy) -> None:
    app.update(replace(app.state, journey=1, playing=True, open=None, value=None))
    _clock(app).after(READING_MS)
    focus(".dock .play")


def play_or_pause(app: App, _button: JsProxy) -> None:
    stop, playing = app.state.journey or 1, not app.state.playing
    _go(app, 1 if playing and stop == len(STOPS) else stop, playing=playing)


def onward(app: App, _button: JsProxy) -> None:
    _go(app, (app.state.journey or 0) + 1, playing=False)


def back(app: App, _button: JsProxy) -> None:
    _go(app, (app.state.journey or 1) - 1, playing=False)


def leave(app: App, _button: JsProxy = None) -> None:
    app.update(replace(app.state, journey=None, playing=False))
    focus(".start-journey")


def _go(app: App, stop: int, *, playing: bool) -> None:
    stop = min(max(stop, 1), len(STOPS))
    app.update(replace(app.state, journey=stop, playing=playing and stop < len(STOPS)), push=False)
    _clock(app).after(READING_MS)


@cache
def _clock(app: App) -> Debounce:
    def tick() -> None:
        if app.state.playing and app.state.journey:
            _go(app, app.state.journey + 1, playing=True)

    return Debounce(tick)
