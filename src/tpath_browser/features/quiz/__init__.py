"""The self-checks."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from tpath_browser.app.events import Event, Feature, Opened, Pressed, Program
from tpath_browser.app.keys import Key
from tpath_browser.app.link import changed, read_link
from tpath_browser.app.readers import from_one
from tpath_browser.app.state import State
from tpath_browser.features.quiz.answers import (
    RIGHT,
    checksum,
    joined,
    read_answers,
    read_subjects,
    write_answers,
)


def _checks() -> Sequence[Any]:
    """The page starts without them."""
    return import_module(f"{__name__}.syllabus").CHECKS


QUESTION = Key[int | None]("question", None, from_one, lambda n, _: n <= len(_checks()))
ASKED_IN = Key[str | None]("asked_in", None)  # where the student left a question, to see its answer
PROGRESS = Key("progress", "", stored="progress")  # the answers, as answers.py writes them
SUBJECTS = Key[list[str]]("subjects", [], typed=True)  # the prompts that were asked about
CLEARED = Key("cleared", "")  # the progress before answers were cleared, until the next is given


def _answer(state: State, press: Pressed, _program: Program) -> State:
    number = int(press.data["number"])
    if (name := _checks()[number - 1].name) in read_answers(state[PROGRESS]):
        return state
    subject = press.data.get("subject", "")
    given = write_answers({name: press.data["choice"]}, {name: checksum(subject)})
    return state | {
        PROGRESS: joined(state[PROGRESS], given),
        SUBJECTS: sorted({*state[SUBJECTS], subject}),
        QUESTION: number,
        CLEARED: "",
    }


def _keeping(state: State, answers: dict[str, str]) -> State:
    progress = write_answers(answers, read_subjects(state[PROGRESS]))
    return state | {
        PROGRESS: progress,
        QUESTION: None,
        CLEARED: joined(state[CLEARED], state[PROGRESS]),
    }


def _retry(state: State, press: Pressed, _program: Program) -> State:
    answers, asked = read_answers(state[PROGRESS]), press.data["questions"].split()
    kept = {name: given for name, given in answers.items() if given == RIGHT or name not in asked}
    return _keeping(state, kept)


def _bring_back(state: State, *_: object) -> State:
    return state | {PROGRESS: joined(state[CLEARED], state[PROGRESS]), CLEARED: ""}


def _see_answer(state: State, press: Pressed, program: Program) -> State:
    there = changed(state.plain(), read_link(press.data["view"], program.keys)[0])
    return there | {
        ASKED_IN: (state.section or state.embed) if there.visits != state.visits else None
    }


def _show_the_question(before: State, state: State, event: Event) -> State:
    if isinstance(event, Opened) and state[QUESTION] and not (state.section or state.embed):
        state |= {State.section: "check"}
    went_back = before[ASKED_IN] == state.section and before.visits != state.visits
    return state | {ASKED_IN: None} if went_back else state


FEATURE = Feature(
    keys=(QUESTION, ASKED_IN, PROGRESS, SUBJECTS, CLEARED),
    actions={
        "answer": _answer,
        "retry-wrong": _retry,
        "restart-checks": lambda state, *_: _keeping(state, {}),
        "bring-back-answers": _bring_back,
        "see-answer": _see_answer,
        "stay-here": lambda state, *_: state | {ASKED_IN: None},
    },
    screens=(("check",),),
    settle=_show_the_question,
)
