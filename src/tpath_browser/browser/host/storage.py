"""Small values that outlive the page, where the browser allows that."""

from contextlib import suppress

import js
from pyodide.ffi import JsException

FOR_GOOD, FOR_THE_TAB = "localStorage", "sessionStorage"
_PREFIX = "tpath-"
_DENIED = (JsException, AttributeError)  # some web views have no localStorage at all


def recall(key: str, store: str = FOR_GOOD) -> str | None:
    with suppress(*_DENIED):
        value = getattr(js, store).getItem(_PREFIX + key)
        if isinstance(value, str):
            return value
    return None


def remember(key: str, value: str, store: str = FOR_GOOD) -> bool:
    """Says whether the browser took it."""
    with suppress(*_DENIED):
        getattr(js, store).setItem(_PREFIX + key, value)
        return True
    return False
