"""What a step of the tour is, and the things that it may ask a student to try."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from tpath_browser.app.link import fragment
from tpath_browser.app.prompt import opening_head
from tpath_browser.app.state import DEFAULT_TOP_P, State
from tpath_browser.features.path import OPEN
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


def _setting(key: str, value: Callable[[Scene], object], done: Callable[[Scene], object]) -> Task:
    """The student need not make the very change that the button would, only one that is `done`."""
    return Task(
        lambda scene: bool(done(scene)), lambda scene: {"data-set": fragment(**{key: value(scene)})}
    )


def _action(name: str, done: Callable[[Scene], object]) -> Task:
    return Task(lambda scene: bool(done(scene)), lambda _: {"data-action": name})


def opening(stage: str) -> Task:
    return _setting("open", lambda _: stage, lambda scene: scene.state[OPEN] == stage)


def _earlier_token(scene: Scene) -> int:
    return max(1, len(scene.run.ids) - 1)


PIN = _setting(
    "token", _earlier_token, lambda s: s.state.token and s.state.token <= _earlier_token(s)
)
PIN_FIRST = _setting("token", lambda _: 1, lambda scene: scene.state.token == 1)
NEXT_BLOCK = _action(
    "next-block",
    lambda s: (
        s.state.block
        and (s.run.config.blocks == 1 or s.block_index != opening_head(s.state, s.model)[0])
    ),
)
LAST_BLOCK = _setting(
    "block", lambda s: s.run.config.blocks, lambda s: s.state.block == s.run.config.blocks
)
NEXT_HEAD = _action(
    "next-head",
    lambda s: (
        s.state.head
        and (s.run.config.heads == 1 or s.head_index != opening_head(s.state, s.model)[1])
    ),
)
PLAIN_TEMPERATURE = _setting("t", lambda _: 1, lambda scene: scene.state.t == 1)
HIGH_TEMPERATURE = _setting("t", lambda _: 3, lambda scene: scene.state.t > State.t.default)
TOP_K = _setting("k", lambda _: 2, lambda scene: scene.state.k == 2)
TOP_P = _setting("p", lambda _: DEFAULT_TOP_P, lambda scene: scene.state.p is not None)
GENERATE = _action("generate", lambda scene: scene.state.added)
