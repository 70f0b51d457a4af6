"""When a part is shown alone, a link out of it shows the other part instead, with a way back."""

import math
from dataclasses import replace

import js
from pyodide.ffi import JsProxy, create_proxy, to_js

from tpath_browser.browser.app import App
from tpath_browser.features.share.view import view_address

_came_from: list[str] = []


def follow(app: App) -> None:
    state = app.state
    wanted = "path" if state.tour or state.journey else state.section
    if state.embed and wanted and not _holds(state.embed, wanted):
        earlier = _came_from.index(wanted) if wanted in _came_from else None
        _came_from[:] = [*_came_from, state.embed][:earlier]
        _show(app, wanted)
    js.document.querySelector(".embed-back").hidden = not _came_from
    js.document.querySelector(".whole-page").href = view_address(
        js.location.href, replace(app.state, section=app.state.section or app.state.embed)
    )


def back(app: App, _button: JsProxy) -> None:
    part = _came_from.pop()
    app.update(replace(app.state, embed=part, section=part, tour=None, journey=None))


def _holds(outer: str, inner: str) -> bool:
    inside = f"[data-section={outer}] [data-section={inner}]"
    return outer == inner or bool(js.document.querySelector(inside))


def _show(app: App, name: str) -> None:
    app.update(replace(app.state, embed=name, section=name), push=False)
    js.scrollTo(0, 0)
    part = js.document.querySelector(f"[data-section={name}]")
    part.tabIndex = -1
    part.focus(preventScroll=True)


def report_height() -> None:
    """Posts `lti.frameResize`, which Canvas and others follow, now and at each change."""
    if js.parent == js.window:
        return
    reported = 0

    def post(*_: object) -> None:
        nonlocal reported
        # The root's own box, unlike scrollHeight, can be shorter than the frame, so it can shrink.
        height = math.ceil(js.document.documentElement.getBoundingClientRect().height)
        if height != reported:
            reported = height
            js.parent.postMessage(to_js({"subject": "lti.frameResize", "height": height}), "*")

    post()  # a frame that is out of sight gets no call from the observer
    js.ResizeObserver.new(create_proxy(post)).observe(js.document.documentElement)
