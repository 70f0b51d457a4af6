"""The Sankey diagram: one lane a token, one column a stage."""

from tpath_browser.app.events import Action, Event, Feature, Pressed, Program
from tpath_browser.app.keys import PROMPT, Key, a_token
from tpath_browser.app.prompt import opening_head, request_for
from tpath_browser.app.readers import from_one, one_of
from tpath_browser.app.state import DEFAULT_TOP_P, State, step
from tpath_browser.model.activations import STAGES

OPEN = Key[str | None]("open", None, one_of(STAGES), of_the_view=True)
# The group of lanes that is opened to its tokens.
WORD = Key[int | None]("word", None, from_one, a_token, follows=PROMPT, of_the_view=True)
# What each filter was last set to, for when the student comes back to it.
LAST_K, LAST_P = Key("last_k", State.k.default), Key("last_p", DEFAULT_TOP_P)


def _note_the_filter(_before: State, state: State, _event: Event) -> State:
    return state | ({LAST_K: state.k} if state.p is None else {LAST_P: state.p})


def _stepping(key: Key[int | None], by: int) -> Action:
    def action(state: State, _press: Pressed, program: Program) -> State:
        model, axis = program.model(state), (State.block, State.head).index(key)
        config = request_for(state, model).source.config
        now = state[key] or opening_head(state, model)[axis] + 1
        return state | {key: step(now, by, (config.blocks, config.heads)[axis])}

    return action


def _expand(state: State, press: Pressed, _program: Program) -> State:
    stage = press.data["expands"]
    return state | {OPEN: None if state[OPEN] == stage else stage}


FEATURE = Feature(
    keys=(WORD, OPEN, LAST_K, LAST_P),
    actions={
        "next-block": _stepping(State.block, 1),
        "previous-block": _stepping(State.block, -1),
        "next-head": _stepping(State.head, 1),
        "previous-head": _stepping(State.head, -1),
        "expand": _expand,
    },
    screens=(("path",),),
    settle=_note_the_filter,
)
