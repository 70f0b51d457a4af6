"""The self-checks."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from tpath_browser.app.events import Feature, Pressed, Program
from tpath_browser.app.keys import Key
from tpath_browser.app.link import changed, read_link
from tpath_browser.app.readers import from_one
from tpath_browser.app.state import State
from tpath_browser.features.quiz.answers import RIGHT, read_answers, write_answers


def _checks() -> Sequence[Any]:
    """The page starts without them."""
    return import_module(f"{__name__}.syllabus").CHECKS


QUESTION = Key[int | None]("question", None, from_one, lambda n, _: n <= len(_checks()))
PROGRESS = Key("progress", "", stored="progress")  # the answers, as answers.py writes them


def _with_answers(state: State, answers: dict[str, str], question: int | None) -> State:
    return state | {PROGRESS: write_answers(answers), QUESTION: question, State.section: "check"}


def _answer(state: State, press: Pressed, _program: Program) -> State:
    number, answers = int(press.data["number"]), read_answers(state[PROGRESS])
    if (name := _checks()[number - 1].name) in answers:
        return state
    return _with_answers(state, answers | {name: press.data["choice"]}, number)


def _retry(state: State, *_: object) -> State:
    answers = read_answers(state[PROGRESS])
    return _with_answers(state, {name: RIGHT for name in answers if answers[name] == RIGHT}, None)


def _see_answer(state: State, press: Pressed, program: Program) -> State:
    return changed(state.plain(), read_link(press.data["view"], program.keys)[0])


FEATURE = Feature(
    keys=(QUESTION, PROGRESS),
    actions={
        "answer": _answer,
        "retry-wrong": _retry,
        "restart-checks": lambda state, *_: _with_answers(state, {}, None),
        "see-answer": _see_answer,
    },
    sections=("check",),
)
