"""Opens and closes the explanation's drawer, and looks after the focus."""

from typing import Any

import js
from pyodide.ffi import create_proxy

from tpath_browser.browser.app import App
from tpath_browser.browser.focus import reveal_in_host
from tpath_browser.features.lab.number import DRAWER, VALUE
from tpath_browser.model.activations import Address

FOCUS_RING = 4  # pixels


class Drawer:
    def __init__(self, app: App) -> None:
        self._app = app
        self._shown: Address | None = None
        self._opener: Any = None  # what had the focus last outside the drawer
        self._has_focus = False
        js.document.addEventListener(
            "focusin", create_proxy(lambda event: self._focused(event.target))
        )
        app.after_draw.append(self._follow)

    def _focused(self, element: Any) -> None:
        frame = js.document.getElementById(DRAWER)
        self._has_focus = frame.contains(element)
        if not self._has_focus:
            self._opener = element
            if self._shown:
                _uncover(element, frame)

    def _follow(self) -> None:
        before, self._shown = self._shown, self._app.state[VALUE]
        if not (before or self._shown):
            return
        frame, moved = js.document.getElementById(DRAWER), self._shown != before
        if self._shown is None:
            self._close(frame)
        elif moved or frame.hidden:  # another language brings a fresh frame
            self._open(frame, moved)

    def _open(self, frame: Any, moved: bool) -> None:
        frame.hidden = False
        frame.querySelector(".drawer-body").scrollTop = 0
        if moved and js.document.activeElement == self._opener:
            self._opener.scrollIntoView(block="nearest")  # the page has just made room
        if moved and js.document.hasFocus():
            frame.focus()
            reveal_in_host(frame)

    def _close(self, frame: Any) -> None:
        frame.hidden = True
        returns = self._has_focus and self._opener and self._opener.isConnected
        self._has_focus = False
        if returns:
            self._opener.focus(preventScroll=True)


def _uncover(element: Any, frame: Any) -> None:
    """Scroll what has the focus out from under the sheet. A side drawer covers nothing."""
    box, sheet = element.getBoundingClientRect(), frame.getBoundingClientRect()
    if sheet.top > 0 and box.bottom + FOCUS_RING > sheet.top:
        element.scrollIntoView(block="nearest")
