"""What a step of the tour is, and the things that it may ask a student to try."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from tpath_browser.app.link import fragment
from tpath_browser.app.state import DEFAULT_TOP_P, State
from tpath_browser.ui.scene import Scene


class Task(NamedTuple):
    done: Callable[[Scene], bool]
    control: Callable[[Scene], dict[str, str]]  # the attributes of a button that does it


class TourStep(NamedTuple):
    title: str
    text: str  # may name the model's {blocks}, {heads}, {width}, {head_width} and {mlp_width}
    request: str
    task: Task
    finding: Callable[[Scene], Markup]  # shown once the task is done
    spot: str
    open: str | None = None


def _changed(key: str) -> Callable[[Scene], bool]:
    """Any change to the key counts: the student need not make the one that the button would."""
    return lambda scene: getattr(scene.state, key) != getattr(State, key)


def _setting(key: str, value: Callable[[Scene], object]) -> Task:
    return Task(_changed(key), lambda scene: {"data-set": fragment(**{key: value(scene)})})


def _action(name: str, key: str) -> Task:
    return Task(_changed(key), lambda _: {"data-action": name})


def opening(stage: str) -> Task:
    control = {"data-set": fragment(open=stage)}
    return Task(lambda scene: scene.state.open == stage, lambda _: control)


def temperature(value: float) -> Task:
    return _setting("t", lambda _: value)


PIN = _setting("token", lambda scene: max(1, len(scene.run.ids) - 1))
PIN_FIRST = _setting("token", lambda _: 1)
NEXT_BLOCK = _action("next-block", "block")
LAST_BLOCK = _setting("block", lambda scene: scene.run.config.blocks)
NEXT_HEAD = _action("next-head", "head")
TOP_K = _setting("k", lambda _: 2)
TOP_P = _setting("p", lambda _: DEFAULT_TOP_P)
GENERATE = _action("generate", "added")
