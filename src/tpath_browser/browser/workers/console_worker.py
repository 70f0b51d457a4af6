"""The console's worker. It has the whole standard library, and Stop simply ends it."""

import io
import json
import sys

from tpath_browser.browser.workers.loop import tell
from tpath_browser.features.console.session import Session

__all__ = ["execute", "take"]

_session = Session()


def take(kind: str, about: str, data: bytes) -> None:
    _session.take((kind, about, bytes(data)))  # arrays that view bytes cannot be written to


def execute(code: str) -> str:
    sys.stdin = io.StringIO()  # a worker has no keyboard, so input() meets the end of the file
    return json.dumps(_session.run(code, tell))
