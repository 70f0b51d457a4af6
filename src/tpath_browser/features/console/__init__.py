"""The Python that runs, and a console on its values."""

from collections.abc import Mapping

from tpath_browser.app.events import Feature, Pressed, Program
from tpath_browser.app.keys import Key
from tpath_browser.app.readers import one_of
from tpath_browser.app.state import State
from tpath_browser.model.activations import STAGES

CODE = Key(
    "code", "attention", one_of(STAGES), shown_in=("python",)
)  # the stage whose Python is shown

# Neither is in links, so that no link can carry code.
EXERCISE = Key("exercise", "attention", typed=True)
DRAFTS = Key[Mapping[str, str]]("drafts", {}, typed=True)  # the student's own code, by exercise
REPLACED = Key[Mapping[str, str]]("replaced", {}, typed=True)  # and what a starter has replaced


def _restore_starter(state: State, _press: Pressed, _program: Program) -> State:
    """A second press brings the student's code back."""
    name, drafts, replaced = state[EXERCISE], dict(state[DRAFTS]), dict(state[REPLACED])
    source, target = (drafts, replaced) if name in drafts else (replaced, drafts)
    if name in source:
        target[name] = source.pop(name)
    return state | {DRAFTS: drafts, REPLACED: replaced}


FEATURE = Feature(
    keys=(CODE, EXERCISE, DRAFTS, REPLACED),
    actions={
        "choose-exercise": lambda state, press, _: state | {EXERCISE: press.data["exercise"]},
        "restore-starter": _restore_starter,
    },
    screens=(("python",),),
)
