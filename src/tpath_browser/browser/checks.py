"""Takes the answers to the self-checks, and keeps them in the browser or in the LMS."""

from dataclasses import replace

import js
from pyodide.ffi import JsProxy

from tpath_browser.browser.app import App
from tpath_browser.browser.host.storage import recall, remember
from tpath_browser.features.quiz.answers import RIGHT, read_answers, write_answers

KEY = "progress"


def restore(app: App) -> None:
    """Under an LMS the browser's copy is not used: it may be another student's."""
    progress = app.lms.saved()[1] if app.lms else recall(KEY)
    app.show(replace(app.state, progress=progress or app.state.progress))


def answer(app: App, button: JsProxy) -> None:
    from tpath_browser.features.quiz.syllabus import CHECKS  # the page starts without the questions

    number, answers = int(button.dataset.number), read_answers(app.state.progress)
    if CHECKS[number - 1].name in answers:
        return
    _keep(app, answers | {CHECKS[number - 1].name: button.dataset.choice}, number)
    if feedback := js.document.querySelector(".checks .feedback"):
        app.announce(feedback.textContent)
        feedback.scrollIntoView(block="nearest")


def go(app: App, button: JsProxy) -> None:
    app.update(replace(app.state, question=int(button.dataset.number)))
    _focus_question()


def retry(app: App, _button: JsProxy) -> None:
    answers = read_answers(app.state.progress)
    _keep(app, {name: choice for name, choice in answers.items() if choice == RIGHT}, None)
    _focus_question()


def restart(app: App, _button: JsProxy) -> None:
    _keep(app, {}, None)
    _focus_question()


def _keep(app: App, answers: dict[str, str], question: int | None) -> None:
    from tpath_browser.features.quiz.syllabus import score

    progress = write_answers(answers)
    state = replace(app.state, progress=progress, question=question, section="check")
    app.update(state, push=False)
    if app.lms:
        app.lms.report(score(progress).percent, score(progress).complete)
    else:
        remember(KEY, progress)


def _focus_question() -> None:
    if heading := js.document.querySelector(".checks h3"):
        heading.focus(preventScroll=True)
        js.document.querySelector(".checks").scrollIntoView(block="nearest")
