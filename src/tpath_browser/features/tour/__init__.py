"""The guided tour, and a token’s journey."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from tpath_browser.app.events import Event, Feature, Opened, Pressed, Program
from tpath_browser.app.keys import Changes, Key
from tpath_browser.app.prompt import request_for
from tpath_browser.app.readers import from_one
from tpath_browser.app.state import State, sent_to
from tpath_browser.features.lab.number import VALUE
from tpath_browser.features.path import OPEN


def _steps() -> Sequence[Any]:
    """The page starts without them."""
    return import_module(f"{__name__}.tour_steps").STEPS


def _stops() -> Sequence[Any]:
    return import_module(f"{__name__}.journey_steps").STOPS


TOUR = Key[int | None]("tour", None, from_one, lambda n, _: n <= len(_steps()), of_the_view=True)
JOURNEY = Key[int | None](
    "journey", None, from_one, lambda n, _: n <= len(_stops()), of_the_view=True
)
PLAYING = Key("playing", False, follows=("journey", "tour"))
LEFT_AT = Key("left_at", "1", stored="tour")
SET_ASIDE = Key[str | None]("set_aside", None, follows=("source", "model", "text"))


def _step_view(number: int) -> Changes:
    return {TOUR: number, OPEN: _steps()[number - 1].open, State.section: "path"}


def _go_to_step(state: State, number: int, program: Program) -> State:
    """A prompt that still needs the model has nothing to show, so an example stands in."""
    if state.live == "absent" and not request_for(state, program.model(state)).source.has_values:
        state |= {State.text: None, SET_ASIDE: state.text}
    return state.plain() | _step_view(min(max(number, 1), len(_steps())))


def _start(state: State, _press: Pressed, program: Program) -> State:
    left_at = int(state[LEFT_AT]) if state[LEFT_AT].isdecimal() else 1
    return _go_to_step(state, state[TOUR] or left_at, program)


def _leave(state: State, *_: object) -> State:
    state |= {TOUR: None}
    return state | {State.text: state[SET_ASIDE]} if state[SET_ASIDE] else state


def _finish(state: State, *_: object) -> State:
    return sent_to(_leave(state) | {OPEN: None, LEFT_AT: LEFT_AT.default}, "check")


def _go_to_stop(state: State, stop: int, *, playing: bool) -> State:
    stop = min(max(stop, 1), len(_stops()))
    return state | {JOURNEY: stop, PLAYING: playing and stop < len(_stops())}


def _play_or_pause(state: State, *_: object) -> State:
    stop, playing = state[JOURNEY] or 1, not state[PLAYING]
    return _go_to_stop(state, 1 if playing and stop == len(_stops()) else stop, playing=playing)


def _note_the_step(_before: State, after: State, event: Event) -> State:
    """A link with a step but no section is not one that the page wrote, so it lacks the view."""
    number = after[TOUR]
    if (number or after[JOURNEY]) and after.section not in (None, "path"):  # both are on the path
        opened = isinstance(event, Opened)
        return after | {State.section: "path"} if opened else _leave(after) | {JOURNEY: None}
    if number and isinstance(event, Opened) and not after.section:
        after = State({**_step_view(number), **after.held})
    return after | {LEFT_AT: str(number)} if number else after


FEATURE = Feature(
    keys=(TOUR, JOURNEY, PLAYING, LEFT_AT, SET_ASIDE),
    actions={
        "start-tour": _start,
        "tour-step": lambda state, press, program: _go_to_step(
            state, int(press.data["value"]), program
        ),
        "leave-tour": _leave,
        "finish-tour": _finish,
        "start-journey": lambda state, *_: _go_to_stop(
            state | {OPEN: None, VALUE: None}, 1, playing=True
        ),
        "journey-stop": lambda state, press, _: _go_to_stop(
            state, int(press.data["value"]), playing=False
        ),
        "play-journey": _play_or_pause,
        "journey-goes-on": lambda state, *_: _go_to_stop(
            state, (state[JOURNEY] or 0) + 1, playing=True
        ),
        "leave-journey": lambda state, *_: state | {JOURNEY: None},
    },
    settle=_note_the_step,
)
