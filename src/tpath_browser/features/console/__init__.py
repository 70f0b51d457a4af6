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
EXERCISE = Key("exercise", "attention")
DRAFTS = Key[Mapping[str, str]]("drafts", {})  # the student's own code, by exercise


def _restore_starter(state: State, _press: Pressed, _program: Program) -> State:
    others = {name: code for name, code in state[DRAFTS].items() if name != state[EXERCISE]}
    return state | {DRAFTS: others}


FEATURE = Feature(
    keys=(CODE, EXERCISE, DRAFTS),
    actions={
        "choose-exercise": lambda state, press, _: state | {EXERCISE: press.data["exercise"]},
        "restore-starter": _restore_starter,
    },
    screens=(("python",),),
)
