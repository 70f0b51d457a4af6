"""Tells a page that embeds this one how tall to make the frame."""

import math

import js
from pyodide.ffi import create_proxy, to_js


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
