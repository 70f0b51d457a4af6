"""The frame around everything: the header, the prompt and the notices."""

from tpath_browser.app.events import Feature, Pressed, Program
from tpath_browser.app.keys import Key
from tpath_browser.app.link import changed
from tpath_browser.app.state import State, opening
from tpath_browser.model.edits import NOTHING_OFF

MOST_WRITTEN = 30  # tokens, at one press of "Write on"

WRITING = Key("writing", False, follows=("source", "model", "text", "lang"))
WRITTEN = Key("written", range(0), follows=("source", "model", "text"))  # the last press's tokens


def _run(state: State, press: Pressed, _program: Program) -> State:
    """Text that the student typed is always the model's. An unchanged box changes nothing."""
    if plain := press.data.get("text"):  # their own text, respelt
        return state | {State.text: plain, State.own_text: plain}
    if state.draft is None:
        return state
    return state | {State.source: "model", State.text: state.draft, State.draft: None}


def _choose_source(state: State, press: Pressed, program: Program) -> State:
    """The student's text goes along, or waits while the course example is shown."""
    if press.data["source"] == "course":
        return changed(state, {State.source: "course"})
    text = state.draft or (state.own_text if state.source == "course" else state.text)
    model = press.data.get("model")
    return state | {
        State.source: "model",
        State.model: model,
        State.text: text or None,
        State.draft: None,
    }


def _choose_language(state: State, press: Pressed, program: Program) -> State:
    """A page that is as it opened goes to the other language's own opening."""
    edition, lang = program.library.edition, press.data["lang"]
    if state.source == "course":  # another sentence, so its drawn token stays behind
        return state.without([State.added]) | {State.lang: lang}
    untouched = (state.text, state.draft, state.added, state.off) == (None, None, (), NOTHING_OFF)
    here, there = opening(state.lang, edition), opening(lang, edition)
    if untouched and state.model == here.model != there.model:
        state |= {State.model: there.model}
    return state | {State.lang: lang}


def _add_token(state: State, press: Pressed, _program: Program) -> State:
    """`after` is how many of the drawn tokens it follows."""
    earlier = state.added[: int(press.data["after"])]
    state |= {State.added: (*earlier, int(press.data["token"]))}
    if not state[WRITING]:
        return state | {WRITTEN: range(0)}
    written = range(min(state[WRITTEN].start, len(earlier)), len(state.added))
    return state | {
        WRITTEN: written,
        WRITING: len(written) < MOST_WRITTEN and "last" not in press.data,
    }


def _write_on(state: State, press: Pressed, program: Program) -> State:
    """A second press stops it."""
    if state[WRITING]:
        return state | {WRITING: False}
    state = _run(state, press, program)
    return state | {WRITING: True, WRITTEN: range(len(state.added), len(state.added) + 1)}


def _undo(state: State, *_: object) -> State:
    """Takes back the last press, whether that added one token or wrote on."""
    wrote_on = state[WRITTEN] and state[WRITTEN].stop == len(state.added)
    kept = state.added[: state[WRITTEN].start if wrote_on else -1]
    return state | {State.added: kept, WRITING: False, WRITTEN: range(0)}


def _load_model(state: State, _press: Pressed, program: Program) -> State:
    can_load = state.live == "absent" and program.model(state).card.shards
    return state | {State.live: "loading"} if can_load else state


FEATURE = Feature(
    keys=(WRITING, WRITTEN),
    actions={
        "run": _run,
        "choose-source": _choose_source,
        "language": _choose_language,
        "add-token": _add_token,
        "write-on": _write_on,
        "undo": _undo,
        "read-on": lambda state, press, _: state | {State.section: press.data["section"]},
        "load-model": _load_model,
        "cancel-model": lambda state, *_: state | {State.live: "absent"},
        # Any update clears the problems, and asks again for what did not arrive.
        "dismiss": lambda state, *_: state,
    },
)
