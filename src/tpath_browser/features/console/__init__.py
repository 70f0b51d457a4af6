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

# None of these is in links, so that no link can carry code.
EXERCISE = Key("exercise", "attention", typed=True)
DRAFTS = Key[Mapping[str, str]]("drafts", {}, typed=True)  # the student's own code, by exercise
REPLACED = Key[Mapping[str, str]]("replaced", {}, typed=True)  # and what a starter has replaced


def _restore_starter(state: State, _press: Pressed, _program: Program) -> State:
    """The code in the box changes places with what was set aside, which at first is the starter."""
    name, drafts, replaced = state[EXERCISE], dict(state[DRAFTS]), dict(state[REPLACED])
    in_the_box, aside = drafts.pop(name, None), replaced.pop(name, None)
    if aside is not None:
        drafts[name] = aside
    if in_the_box is not None:
        replaced[name] = in_the_box
    return state | {DRAFTS: drafts, REPLACED: replaced}


FEATURE = Feature(
    keys=(CODE, EXERCISE, DRAFTS, REPLACED),
    actions={
        "choose-exercise": lambda state, press, _: state | {EXERCISE: press.data["exercise"]},
        "restore-starter": _restore_starter,
    },
    screens=(("python",),),
)
