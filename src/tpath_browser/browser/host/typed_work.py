"""Carries what a student has typed over a reload. It ends with the tab, so no one else gets it."""

import json
from typing import Any

import js
from pyodide.ffi import create_proxy

from tpath_browser.app.prompt import prompt_text
from tpath_browser.app.state import State
from tpath_browser.browser.app import App
from tpath_browser.browser.host.storage import FOR_THE_TAB, recall, remember

TYPED_OVER = "typed_over"  # the prompt that the draft stood in place of
LEFT_AT, RELOAD_MS = "left_at", 10_000  # too short for one student to sign out and another in


def keep(app: App, student: str) -> None:
    keys = [key for key in app.program.keys.values() if key.typed]
    owner = f"{js.location.pathname} {app.state.embed} {student} "

    def write(before: State) -> None:
        changed = {key.name: app.state[key] for key in keys if app.state[key] != before[key]}
        if app.state.draft is not None:
            changed[TYPED_OVER] = prompt_text(app.state, app.model)
        for name, value in changed.items():
            put(name, value)

    def put(name: str, value: object) -> None:
        remember(owner + name, json.dumps(value), FOR_THE_TAB)

    def read(name: str) -> Any:
        return json.loads(recall(owner + name, FOR_THE_TAB) or "null")

    if js.parent != js.window and not student:
        # The course around a frame may get another student, so only a reload keeps the work.
        js.addEventListener("pagehide", create_proxy(lambda _: put(LEFT_AT, js.Date.now())))
        if js.performance.timeOrigin - (read(LEFT_AT) or 0) > RELOAD_MS:
            for key in keys:
                put(key.name, None)
    kept = {key: value for key in keys if (value := read(key.name))}
    if State.draft in kept and read(TYPED_OVER) != prompt_text(app.state, app.model):
        kept[State.own_text] = kept.pop(State.draft)  # a link has brought another prompt
    app.before_draw.append(write)
    if kept:
        app.note(kept)
