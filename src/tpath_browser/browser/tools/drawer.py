"""Opens the explanation's drawer, keeps its trail, and looks after the focus."""

from typing import TYPE_CHECKING, Any

from htpy import fragment
from js import document

from tpath_browser.model.activations import Address

if TYPE_CHECKING:
    from tpath_browser.browser.app import App

FOCUS_RING = 4  # pixels


class Drawer:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._trail: list[Address] = []  # it ends at the number that is shown
        self._opener: Any = None  # what had the focus last outside the drawer
        self._has_focus = False
        self._pressed_inside = False

    def pressed(self, element: Any) -> None:
        self._pressed_inside = bool(self._trail and element.closest("#explanation"))

    def focused(self, element: Any) -> None:
        frame = document.getElementById("explanation")
        self._has_focus = frame.contains(element)
        if not self._has_focus:
            self._opener = element
            if self._trail:
                _uncover(element, frame)

    def follow(self) -> None:
        """Bring the frame in line with the state."""
        value = self._app.state.value
        if value is None and not self._trail:
            return
        frame, moved = document.getElementById("explanation"), [value] != self._trail[-1:]
        if value is None:
            self._close(frame)
        elif moved or frame.hidden:  # another language brings a fresh frame
            self._open(frame, value, moved)

    def _open(self, frame: Any, value: Address, moved: bool) -> None:
        from tpath_browser.features.lab.number.explanation import trail  # not needed at the start

        if value in self._trail:
            del self._trail[self._trail.index(value) :]
        elif not self._pressed_inside:  # a number from the page or from a link starts a new trail
            self._trail.clear()
        markup = fragment[trail(self._app.scene(), self._trail)]
        frame.querySelector("#explanation-trail").innerHTML = str(markup)
        self._trail.append(value)
        self._pressed_inside = False
        frame.hidden = False
        frame.querySelector(".drawer-body").scrollTop = 0
        if moved and document.activeElement == self._opener:
            self._opener.scrollIntoView(block="nearest")  # the page has just made room
        if moved and document.hasFocus():
            frame.focus()

    def _close(self, frame: Any) -> None:
        self._trail.clear()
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
