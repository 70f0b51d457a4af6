"""Keeps the view in the link, and the link in the browser's history."""

import time
from collections import deque
from collections.abc import Callable

import js

from tpath_browser.browser.timers import Debounce

MOST_WRITES, WITHIN_SECONDS = 9, 1  # Safari refuses more than 100 in ten seconds


class AddressBar:
    def __init__(self, on_written: Callable[[], None]) -> None:
        self._writes: deque[float] = deque(maxlen=MOST_WRITES)
        self._later = Debounce(self._catch_up)
        self._on_written = on_written
        self._link, self._push = "", False
        self._pushed_from = 0.0
        self.opening_link = ""  # what an address with no fragment stands for
        js.history.scrollRestoration = "manual"  # the browser would scroll before the panels fill

    @property
    def behind(self) -> bool:
        return self._later.pending

    def read(self) -> str:
        self._later.cancel()
        self._push = False
        return js.location.hash or self.opening_link

    def write(self, link: str, *, push: bool) -> None:
        """`push` makes a step that Back returns from. A slider's steps do not."""
        if push and not self._push:
            self._pushed_from = js.scrollY  # now, before another screen is drawn
        self._link, self._push = "#" + link, self._push or push
        self._later.after(0)  # it takes the browser milliseconds, which the paint need not wait for

    def note_place(self) -> None:
        if not self.behind:
            self._writes.append(time.monotonic())
            js.history.replaceState(js.scrollY, "")

    def left_at(self) -> float | None:
        """How far down this step of the history was scrolled, if it has been here before."""
        place = js.history.state
        return place if isinstance(place, int | float) else None

    def _flush(self) -> None:
        if len(self._writes) == MOST_WRITES:
            wait = self._writes[0] + WITHIN_SECONDS - time.monotonic()
            if wait > 0:
                self._later.after(int(1000 * wait) + 1)
                return
        if self._link != js.location.hash:
            self._writes.append(time.monotonic())
            if self._push:
                self._writes.append(time.monotonic())
                js.history.replaceState(self._pushed_from, "")
            (js.history.pushState if self._push else js.history.replaceState)(
                js.scrollY, "", self._link
            )
        self._push = False

    def _catch_up(self) -> None:
        self._flush()
        self._on_written()


def reload(_app: object, _button: object) -> None:
    js.location.reload()
