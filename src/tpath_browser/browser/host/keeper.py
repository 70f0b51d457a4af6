"""Keeps what should outlive a visit: in the browser, or in the LMS."""

import js
from pyodide.ffi import JsProxy, create_proxy

from tpath_browser.app.keys import Changes
from tpath_browser.app.link import to_link
from tpath_browser.app.state import Problem, State
from tpath_browser.browser.app import App
from tpath_browser.browser.host.lms import Lms
from tpath_browser.browser.host.storage import recall, remember
from tpath_browser.features.quiz import PROGRESS
from tpath_browser.features.quiz.answers import joined, read_answers


class Keeper:
    def __init__(self, app: App) -> None:
        self._app = app
        self._told = False  # that answers are not being saved
        # Only a SCORM package connects: a site embedded in another package must not grade it.
        scorm = app.program.library.edition.format == "scorm"
        self._record = _LmsRecord(app) if scorm else None
        # A package never uses the browser's answers: they may be another student's.
        self._in_browser = [
            key
            for key in app.program.keys.values()
            if key.stored and not (scorm and key is PROGRESS)
        ]
        self.resumed_link, progress = self._record.resume() if self._record else ("", "")
        # In an LMS one tab may pass from student to student. None is one that it does not name.
        self.student = (self._record.student() or None) if self._record else ""
        app.state = app.state | {PROGRESS: progress} | self._recalled()
        app.before_draw.append(self._keep)
        js.addEventListener("storage", create_proxy(lambda _: app.note(self._recalled())))

    def _recalled(self) -> Changes:
        return {key: value for key in self._in_browser if (value := recall(key.stored))}

    def _keep(self, before: State) -> None:
        state = self._app.state
        changed = [key for key in self._in_browser if state[key] != before[key]]
        stored = {key: remember(key.stored, state[key]) for key in changed}
        if state[PROGRESS] == before[PROGRESS]:
            if self._record:
                self._record.keep_view()
        elif self._record:
            self._tell_once("lms", saved=self._record.keep_answers())
        else:
            self._tell_once("storage", saved=stored[PROGRESS])

    def _tell_once(self, cause: str, *, saved: bool) -> None:
        """It is said again only if saving has worked in between."""
        told, self._told = self._told, not saved
        if not (saved or told):
            self._app.note({State.problems: (*self._app.state.problems, Problem(cause))})


class _LmsRecord:
    """Answers are committed at once, since a commit may be dropped while the page is closing."""

    def __init__(self, app: App) -> None:
        self._app, self._lms = app, Lms()
        self._link = ""
        self._read = False  # whether the state holds the answers of earlier visits
        js.addEventListener("pagehide", create_proxy(lambda _: self._lms.finish()))
        js.addEventListener("pageshow", create_proxy(self._shown))
        js.document.addEventListener(
            "visibilitychange", create_proxy(lambda _: self._lms.commit_what_waits())
        )

    def resume(self) -> tuple[str, str]:
        """The link and the answers of the last visit, whose score may never have arrived."""
        self._read = self._lms.begin()
        link, progress = self._lms.saved()
        if read_answers(progress):
            self._report(progress)
        return link, progress

    def student(self) -> str:
        return self._lms.student()

    def keep_view(self) -> None:
        if (link := to_link(self._app.state)) != self._link:
            self._link = link
            self._lms.save(link, self._app.state[PROGRESS])

    def keep_answers(self) -> bool:
        if not self._lms.begin():
            return False
        if not self._read:  # the LMS has come late, and what it holds must not be overwritten
            self._read = True
            self._app.note({PROGRESS: joined(self._lms.saved()[1], self._app.state[PROGRESS])})
        self._link, progress = to_link(self._app.state), self._app.state[PROGRESS]
        self._lms.save(self._link, progress)
        return self._report(progress)

    def _report(self, progress: str) -> bool:
        from tpath_browser.features.quiz.syllabus import score  # the page starts without it

        if (result := score(progress)).answered:
            self._lms.report(result.percent, result.complete)
        return self._lms.commit()

    def _shown(self, event: JsProxy) -> None:
        if event.persisted:  # Back has restored the page, whose session had been finished
            self.keep_answers()
