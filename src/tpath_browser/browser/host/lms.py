"""Talks to a SCORM 1.2 learning management system, when the page runs inside one."""

import base64
import json
import zlib
from contextlib import suppress

import js
from pyodide.ffi import JsException, JsProxy

from tpath_browser.browser.timers import Debounce

_SUSPEND_LIMIT = 4096
_COMMIT_DELAY_MS = 60_000  # a commit blocks the page in Moodle, and a slider saves at every step
_MAX_WINDOWS = 20  # openers can form a ring
_DONE = ("completed", "passed")
_STUDENTS_WORK = ("suspend_data", "core.score.raw")


class Lms:
    """It may be absent or refuse any call, so `begin` and `commit` say whether they worked."""

    def __init__(self) -> None:
        self._api: JsProxy | None = None  # while a session is open
        self._opened_at = 0
        self._refused: dict[str, str] = {}  # values to offer again at the next commit
        self._later = Debounce(self.commit)

    def begin(self) -> bool:
        """Opens a session, unless one is open."""
        if self._api:
            return True
        self._api = _find_api()
        # A frame that was reloaded may find its earlier session still open.
        if self._call("LMSInitialize", "") != "true" and not self._answers():
            self._api = None
            return False
        self._opened_at = js.Date.now()
        if self._get("core.lesson_status") in ("", "not attempted"):
            self._set("core.lesson_status", "incomplete")
        self._set("core.exit", "suspend")  # or the next visit would start afresh
        return True

    def student(self) -> str:
        return self._get("core.student_id")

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
        if score >= self._recorded_score():
            self._set("core.score.min", "0")
            self._set("core.score.max", "100")
            self._set("core.score.raw", f"{score:g}")
        if complete and self._get("core.lesson_status") not in _DONE:
            self._set("core.lesson_status", "completed")

    def commit(self) -> bool:
        """Says whether the LMS now has the answers and the score. If not, it tries again later."""
        for name, value in list(self._refused.items()):
            self._set(name, value)
        self._later.cancel()
        if self._call("LMSCommit", "") != "true" and self._api:
            self._later.after(_COMMIT_DELAY_MS)
            return False
        return bool(self._api) and self._refused.keys().isdisjoint(_STUDENTS_WORK)

    def commit_what_waits(self) -> None:
        if self._later.pending:
            self.commit()

    def finish(self) -> None:
        minutes, seconds = divmod(max(0, int(js.Date.now() - self._opened_at)) // 1000, 60)
        self._set("core.session_time", f"{minutes // 60:04}:{minutes % 60:02}:{seconds:02}")
        self.commit()
        self._call("LMSFinish", "")
        self._later.cancel()
        self._api = None

    def _answers(self) -> bool:
        return bool(self._get("core.lesson_status")) and self._call("LMSGetLastError") == "0"

    def _recorded_score(self) -> float:
        try:
            return float(self._get("core.score.raw"))
        except ValueError:
            return -1

    def _get(self, name: str) -> str:
        return self._call("LMSGetValue", f"cmi.{name}")

    def _set(self, name: str, value: str) -> None:
        if not self._api:
            return
        self._refused.pop(name, None)
        if self._call("LMSSetValue", f"cmi.{name}", value) != "true":
            self._refused[name] = value
        if not self._later.pending:
            self._later.after(_COMMIT_DELAY_MS)

    def _call(self, function: str, *arguments: str) -> str:
        """The standard's answers are text, but some systems give booleans and numbers."""
        with suppress(JsException, AttributeError):
            answer = getattr(self._api, function)(*arguments)
            if isinstance(answer, int | float):
                return json.dumps(answer)
            return str(answer or "")
        return ""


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
