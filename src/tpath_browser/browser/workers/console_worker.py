"""The console's worker. It has the whole standard library, and Stop simply ends it."""

import io
import json
import sys
from typing import Any

from tpath_browser.features.console.interpreter import run_code
from tpath_browser.features.console.protocol import take_message

__all__ = ["execute", "take"]

_given: dict[str, Any] = {}
_names: dict[str, Any] = {"__name__": "__main__"}


def take(kind: str, about: str, data: bytes) -> None:
    take_message(_given, kind, about, data)


def execute(code: str) -> str:
    sys.stdin = io.StringIO()  # a worker has no keyboard, so input() meets the end of the file
    _names.update(_given)
    return json.dumps(run_code(code, _names))
