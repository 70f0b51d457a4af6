"""The page inside another: showing one part alone, and asking for a frame that fits."""

import math

import js
from pyodide.ffi import create_once_callable, create_proxy, to_js

from tpath_browser.app.state import State
from tpath_browser.browser.app import App
from tpath_browser.browser.focus import focus_part
from tpath_browser.features.share.address import view_address


def attach(app: App) -> None:
    shown = app.state.embed

    def follow() -> None:
        nonlocal shown
        if not (state := app.state).embed:
            return
        whole = state | {State.section: state.section or state.embed}
        js.document.querySelector(".whole-page").href = view_address(js.location.href, whole)
        if state.embed != shown:
            shown = state.embed
            js.scrollTo(0, 0)
            js.setTimeout(create_once_callable(_focus_embedded))  # once the style sheet shows it

    app.after_draw.append(follow)
    follow()
    if js.parent != js.window:
        _report_height()


def _focus_embedded() -> None:
    name = js.document.documentElement.dataset.embed
    focus_part(js.document.querySelector(f"[data-section={name}]"))


def _report_height() -> None:
    """Posts `lti.frameResize`, which Canvas and others follow, now and at each change."""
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
