"""Carries what a student has typed over a reload. It ends with the tab, so no one else gets it."""

import json

import js

from tpath_browser.app.prompt import prompt_text
from tpath_browser.app.state import State
from tpath_browser.browser.app import App
from tpath_browser.browser.host.storage import FOR_THE_TAB, recall, remember

TYPED_OVER = "typed_over"  # the prompt that the draft stood in place of


def keep(app: App, student: str) -> None:
    keys = [key for key in app.program.keys.values() if key.typed]
    owner = f"{js.location.pathname} {student} "

    def write(before: State) -> None:
        changed = {key.name: app.state[key] for key in keys if app.state[key] != before[key]}
        if app.state.draft is not None:
            changed[TYPED_OVER] = prompt_text(app.state, app.model)
        for name, value in changed.items():
            remember(owner + name, json.dumps(value), FOR_THE_TAB)

    def read(name: str) -> object:
        return json.loads(recall(owner + name, FOR_THE_TAB) or "null")

    kept = {key: value for key in keys if (value := read(key.name))}
    if State.draft in kept and read(TYPED_OVER) != prompt_text(app.state, app.model):
        kept[State.own_text] = kept.pop(State.draft)  # a link has brought another prompt
    app.before_draw.append(write)
    if kept:
        app.note(kept)
