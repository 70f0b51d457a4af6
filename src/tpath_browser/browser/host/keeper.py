"""Keeps what should outlive a visit: in the browser, or in the LMS."""

import js
from pyodide.ffi import create_proxy

from tpath_browser.app.keys import Changes
from tpath_browser.app.link import to_link
from tpath_browser.app.state import State
from tpath_browser.browser.app import App
from tpath_browser.browser.host import lms
from tpath_browser.browser.host.storage import recall, remember
from tpath_browser.features.quiz import PROGRESS


class Keeper:
    def __init__(self, app: App) -> None:
        self._app, self._lms = app, lms.connect()
        self._link = ""
        # Under an LMS the browser's answers are not used: they may be another student's.
        self._in_browser = [
            key
            for key in app.program.keys.values()
            if key.stored and not (self._lms and key is PROGRESS)
        ]
        self.resumed_link, progress = self._lms.saved() if self._lms else ("", "")
        app.state = app.state | {PROGRESS: progress} | self._recalled()
        app.before_draw.append(self._keep)
        js.addEventListener("storage", create_proxy(lambda _: app.note(self._recalled())))

    def _recalled(self) -> Changes:
        return {key: value for key in self._in_browser if (value := recall(key.stored))}

    def _keep(self, before: State) -> None:
        state = self._app.state
        for key in self._in_browser:
            if state[key] != before[key]:
                remember(key.stored, state[key])
        if not self._lms:
            return
        link, answered = to_link(state), state[PROGRESS] != before[PROGRESS]
        if answered or link != self._link:
            self._link = link
            self._lms.save(link, state[PROGRESS])
        if answered:
            from tpath_browser.features.quiz.syllabus import score  # the page starts without it

            self._lms.report(score(state[PROGRESS]).percent, score(state[PROGRESS]).complete)
