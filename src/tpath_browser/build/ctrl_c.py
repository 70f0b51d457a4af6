"""What Ctrl+C does where a KeyboardInterrupt would do harm."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def ending_at_once() -> Iterator[None]:
    """For slow imports: they leave nothing to tidy, and turn an interrupt into other errors."""
    usual = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


@contextmanager
def only_noted() -> Iterator[threading.Event]:
    """For work that must not be cut in two. The event says whether Ctrl+C was pressed."""
    pressed = threading.Event()
    usual = signal.signal(signal.SIGINT, lambda *_: pressed.set())
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, usual)
