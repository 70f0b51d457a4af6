"""Work that waits until things have been quiet for a while."""

from collections.abc import Callable

import js
from pyodide.ffi import create_proxy


class Debounce:
    def __init__(self, work: Callable[[], object]) -> None:
        self._work = work
        self._fire = create_proxy(self._run)
        self._timer: int | None = None

    @property
    def pending(self) -> bool:
        return self._timer is not None

    def after(self, milliseconds: int) -> None:
        """Replaces any earlier appointment."""
        self.cancel()
        self._timer = js.setTimeout(self._fire, milliseconds)

    def cancel(self) -> None:
        if self._timer is not None:
            js.clearTimeout(self._timer)
        self._timer = None

    def _run(self) -> None:
        self._timer = None
        self._work()
