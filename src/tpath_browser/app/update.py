"""The one way in which the state changes. It is pure: the browser follows the result."""

from typing import Any

from tpath_browser.app.events import Changed, Entered, Event, Noted, Opened, Pressed, Program
from tpath_browser.app.keys import Changes, Key, Limits
from tpath_browser.app.link import changed, from_link, ignored, read_link
from tpath_browser.app.prompt import prompt_text, refusal, request_for, typed_ids
from tpath_browser.app.readers import written
from tpath_browser.app.state import State
from tpath_browser.sources.prompts import PROMPTS


def update(state: State, event: Event, program: Program) -> State:
    if isinstance(event, Noted):
        return state | event.changes
    linked = isinstance(event, Opened)
    after = _admitted(_wanted(state, event, program), state, program, linked)
    for feature in program.features:
        after = feature.settle(state, after, event)
    return _with_weights(_with_own_text(after, state, program, linked), state, program)


def _wanted(state: State, event: Opened | Changed | Entered | Pressed, program: Program) -> State:
    state = state.without([State.problems])
    match event:
        case Changed(link):
            return changed(state, read_link(link, program.keys)[0])
        case Entered(name, text):
            return changed(state, {program.keys[name]: program.keys[name].value_of(text)})
        case Pressed(name):
            action = next(f.actions[name] for f in program.features if name in f.actions)
            return action(state, event, program)
        case Opened(link):
            view = from_link(link, program.keys, program.library.edition, program.default_lang)
            # What follows the view, such as a journey that is playing, ends with it.
            lasting = state.without(key for key in state.held if key.read or key.follows)
            return State({**lasting.held, **view.held, State.visits: state.visits + 1})


def _admitted(wanted: State, shown: State, program: Program, linked: bool) -> State:
    """As much of the wanted state as can be shown. A refused text waits in the box."""
    if problem := refusal(wanted, model := program.model(wanted)):
        refused: Changes = {
            State.draft: prompt_text(wanted, model),
            State.problems: (*wanted.problems, problem),
        }
        if not linked:
            return shown | refused
        wanted = wanted.without([State.text, State.added]) | refused
    # A block or token that a new prompt or model lacks is no mistake; one in a link is.
    while key := _first_out_of_range(wanted, program):
        named = (ignored(key.name, written(wanted[key])),) * linked
        wanted = wanted.without([key]) | {State.problems: wanted.problems + named}
    return wanted


def _first_out_of_range(state: State, program: Program) -> Key[Any] | None:
    model = program.model(state)
    if state.model not in (None, model.card.key):
        return State.model
    sections = [
        name for feature in program.features for screen in feature.screens for name in screen
    ]
    tokens = len(typed_ids(state, model) + state.added)
    limits = Limits(request_for(state, model).source, tokens, sections)
    held = [key for key in program.keys.values() if key in state.held]
    return next((key for key in held if key.fits and not key.fits(state[key], limits)), None)


def _with_own_text(state: State, before: State, program: Program, linked: bool) -> State:
    """Another prompt takes the box, and the student's own text is kept for the menu."""
    model = program.model(state)
    text = prompt_text(state, model)
    replaced = text != prompt_text(before, program.model(before)) and state.lang == before.lang
    if replaced and state.draft is not None and state.draft == before.draft:
        state |= {State.draft: None, State.own_text: state.draft or state.own_text}
    # A link's text counts as theirs only until they have typed one.
    theirs = state.text == before.draft or (linked and not state.own_text)
    if state.text and theirs and state.text not in _examples(program):
        state |= {State.own_text: state.text}
    return state.without([State.draft]) if state.draft == text else state


def _examples(program: Program) -> set[str]:
    own = (text for card in program.library.edition.models for text in card.examples)
    return {*own, *(text for prompts in PROMPTS.values() for text in prompts.of_the_lesson)}


def _with_weights(state: State, before: State, program: Program) -> State:
    """Another model's weights are let go, and a small model's come without being asked for."""
    model = program.model(state)
    if model is not program.model(before):
        state |= {State.live: "absent"}
    comes_unasked = model.card.in_page and state.source == "model" and state.live == "absent"
    return state | {State.live: "loading"} if comes_unasked else state
