"""Talks to a SCORM 1.2 learning management system, when the page runs inside one."""

import base64
import json
import zlib
from contextlib import suppress

import js
from pyodide.ffi import JsException, JsProxy, create_proxy

from tpath_browser.sources.manifest import Edition

_SUSPEND_LIMIT = 4096
_COMMIT_DELAY_MS = 1000  # a commit is a request to the server, and a slider saves at every step
_MAX_WINDOWS = 20  # openers can form a ring
_DONE = ("completed", "passed")


class Lms:
    def __init__(self, api: JsProxy) -> None:
        self._api = api
        self._open = True
        self._opened_at = js.Date.now()
        self._timer = None
        self._commit = create_proxy(lambda: self._open and api.LMSCommit(""))
        if self._get("core.lesson_status") in ("", "not attempted"):
            self._set("core.lesson_status", "incomplete")
        self._set("core.exit", "suspend")  # or the next visit would start afresh

    def saved(self) -> tuple[str, str]:
        """The link and the progress that the student left with; both empty on a first visit."""
        return _decode(self._get("suspend_data"))

    def save(self, link: str, progress: str) -> None:
        """A link that does not fit gives way to the last one that did: half a link would lie."""
        for text in (_encode(each, progress) for each in (link, self.saved()[0], "")):
            if len(text) <= _SUSPEND_LIMIT:
                self._set("suspend_data", text)
                return

    def report(self, score_percent: float, complete: bool) -> None:
        """Never lowers a recorded score, or takes a completion back."""
        score = round(min(max(score_percent, 0), 100), 2)
        if score > self._recorded_score():
            self._set("core.score.min", "0")
            self._set("core.score.max", "100")
            self._set("core.score.raw", f"{score:g}")
        if complete and self._get("core.lesson_status") not in _DONE:
            self._set("core.lesson_status", "completed")

    def finish(self) -> None:
        if not self._open:
            return
        minutes, seconds = divmod(max(0, int(js.Date.now() - self._opened_at)) // 1000, 60)
        self._set("core.session_time", f"{minutes // 60:04}:{minutes % 60:02}:{seconds:02}")
        self._api.LMSCommit("")
        self._open = False
        self._api.LMSFinish("")

    def _recorded_score(self) -> float:
        try:
            return float(self._get("core.score.raw"))
        except ValueError:
            return -1

    def _get(self, name: str) -> str:
        return str(self._api.LMSGetValue(f"cmi.{name}") or "") if self._open else ""

    def _set(self, name: str, value: str) -> None:
        if self._open:
            self._api.LMSSetValue(f"cmi.{name}", value)
            js.clearTimeout(self._timer)
            self._timer = js.setTimeout(self._commit, _COMMIT_DELAY_MS)


def connect() -> Lms | None:
    """Only a SCORM package connects: a site embedded in another package must not grade it."""
    api = _find_api() if Edition.from_json(js.tpath.edition).format == "scorm" else None
    if api is None or str(api.LMSInitialize("")).lower() != "true":
        return None
    lms = Lms(api)
    js.addEventListener("pagehide", create_proxy(lambda _: lms.finish()))
    return lms


def _find_api() -> JsProxy | None:
    """Looks up through the parent frames, and then through those of the top window's opener."""
    window = js.window
    for _ in range(_MAX_WINDOWS):
        with suppress(JsException):  # a window of another origin cannot be read
            if api := getattr(window, "API", None):
                return api
        window = window.opener if window.parent == window else window.parent
        if not window:
            break
    return None


def _encode(link: str, progress: str) -> str:
    """Compressed, since Arabic takes six characters a letter in a link."""
    return base64.b64encode(zlib.compress(json.dumps([link, progress]).encode())).decode()


def _decode(text: str) -> tuple[str, str]:
    with suppress(ValueError, TypeError, zlib.error):
        link, progress = json.loads(zlib.decompress(base64.b64decode(text)))
        return str(link), str(progress)
    return "", ""
