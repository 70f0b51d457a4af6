"""Small settings that outlive a visit, where the browser allows that."""

from contextlib import suppress

import js
from pyodide.ffi import JsException

_PREFIX = "tpath-"
_DENIED = (JsException, AttributeError)  # some web views have no localStorage at all


def recall(key: str) -> str | None:
    with suppress(*_DENIED):
        value = js.localStorage.getItem(_PREFIX + key)
        if isinstance(value, str):
            return value
    return None


def remember(key: str, value: str) -> bool:
    """Says whether the browser took it."""
    with suppress(*_DENIED):
        js.localStorage.setItem(_PREFIX + key, value)
        return True
    return False
