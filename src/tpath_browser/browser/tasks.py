"""Starting coroutines without waiting for the browser's next turn."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

Result = TypeVar("Result")


def at_once(work: Coroutine[Any, Any, Result]) -> "asyncio.Task[Result]":
    """Runs up to its first wait right now, so that the worker is busy while the page draws."""
    # The type checker knows Python 3.11; the browser's is newer.
    return asyncio.Task(work, loop=asyncio.get_event_loop(), eager_start=True)  # type: ignore[call-arg]
