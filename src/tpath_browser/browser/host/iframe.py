"""The page inside another: showing one part alone, and asking for a frame that fits."""

import math

import js
from pyodide.ffi import create_proxy, to_js

from tpath_browser.app.state import State
from tpath_browser.browser.app import App
from tpath_browser.features.share.address import view_address

# A longer screen scrolls inside the frame, so that what is fixed to its edges stays in reach.
SHORTEST_FRAME, TALLEST_FRAME, BROWSER_BARS = 480, 860, 140


def attach(app: App) -> None:
    def follow() -> None:
        if not (state := app.state).embed:
            return
        whole = state | {State.section: state.section or state.embed}
        js.document.querySelector(".whole-page").href = view_address(js.location.href, whole)

    app.after_draw.append(follow)
    follow()
    if js.parent != js.window:
        _report_height()


def _report_height() -> None:
    """Posts `lti.frameResize`, which Canvas and others follow, now and at each change."""
    reported = 0
    tallest = max(SHORTEST_FRAME, min(TALLEST_FRAME, js.screen.availHeight - BROWSER_BARS))

    def post(*_: object) -> None:
        nonlocal reported
        # The root's own box, unlike scrollHeight, can be shorter than the frame, so it can shrink.
        height = min(math.ceil(js.document.documentElement.getBoundingClientRect().height), tallest)
        if height != reported:
            reported = height
            js.parent.postMessage(to_js({"subject": "lti.frameResize", "height": height}), "*")

    post()  # a frame that is out of sight gets no call from the observer
    js.ResizeObserver.new(create_proxy(post)).observe(js.document.documentElement)
