"""Connects the explanation's drawer and the console to the page. The console loads on first use."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from js import document
from pyodide.ffi.wrappers import add_event_listener

from tpath_browser.browser.tools.drawer import Drawer

if TYPE_CHECKING:
    from tpath_browser.browser.app import App

CONSOLE, EDITOR = "tpath_browser.browser.tools.console", "console-code"


def attach(app: "App") -> None:
    """Before the page's own handlers, so that a press is noted before it changes the state."""
    drawer = Drawer(app)

    def typed(event: Any) -> None:
        if event.target.id == EDITOR:
            import_module(CONSOLE).keep_text(app, event.target)

    def pressed(event: Any) -> None:
        drawer.pressed(event.target)
        if event.target.id == EDITOR and event.key == "Enter" and (event.ctrlKey or event.metaKey):
            event.preventDefault()
            import_module(CONSOLE).run(app, event.target)

    def drawn() -> None:
        drawer.follow()
        if CONSOLE in sys.modules:
            sys.modules[CONSOLE].restore(app)

    add_event_listener(document, "focusin", lambda event: drawer.focused(event.target))
    add_event_listener(document, "click", lambda event: drawer.pressed(event.target))
    add_event_listener(document, "input", typed)
    add_event_listener(document, "keydown", pressed)
    app.after_draw.append(drawn)
    editor = document.getElementById(EDITOR)
    if editor.value != editor.defaultValue:  # typed before Python started
        import_module(CONSOLE).keep_text(app, editor)
    drawer.follow()
