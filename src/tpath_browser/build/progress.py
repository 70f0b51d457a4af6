"""Tells whoever runs the build which step it is on."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.text import Text

console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)


@contextmanager
def showing(step: str) -> Iterator[None]:
    """A spinner while the step runs, or a plain line in a log; then the time that it took."""
    started = time.monotonic()
    if not console.is_terminal:
        console.print(f"{step} ...")
    with console.status(Text(step)):
        yield
    console.print(f"{step}: done in {time.monotonic() - started:.1f} s")
