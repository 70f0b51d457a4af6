"""When work starts: at once, or after things have been quiet for a while."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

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


Result = TypeVar("Result")


def at_once(work: Coroutine[Any, Any, Result]) -> "asyncio.Task[Result]":
    """Runs up to its first wait right now, so that the worker is busy while the page draws."""
    # The type checker knows Python 3.11; the browser's is newer.
    return asyncio.Task(work, loop=asyncio.get_event_loop(), eager_start=True)  # type: ignore[call-arg]
