"""Gets the whole lesson ready for paper."""

import js
from pyodide.ffi import JsProxy

from tpath_browser.browser.app import App

_opened: list[JsProxy] = []  # the folds that were opened for printing
_prints = 0


def before(app: App) -> None:
    global _prints
    _prints += 1
    app.draw_stale()
    _opened.extend(js.document.querySelectorAll(".part details:not([open], .card *)"))
    for fold in _opened:
        fold.open = True


def after() -> None:
    while _opened:
        _opened.pop().open = False


async def start(app: App, _button: JsProxy) -> None:
    await app.draw_all()
    earlier = _prints
    js.print()
    if _prints == earlier and js.parent != js.window:  # a sandbox ignores the call
        from tpath_browser.browser.tools.dialog import offer_own_tab  # the page starts without it

        scene = app.scene()
        reason = scene.say("The page around this one does not allow printing.")
        offer_own_tab(app, scene.say("Print the lesson"), reason)
