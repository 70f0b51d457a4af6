"""Gets the whole lesson ready for paper."""

import asyncio

import js
from pyodide.ffi import JsProxy, create_proxy

from tpath_browser.browser.app import App

LOOK_AGAIN_SECONDS = 0.05  # while a small model's weights, which come unasked, are on their way


def attach(app: App) -> None:
    unfolded: list[JsProxy] = []

    def before(_event: JsProxy) -> None:
        app.draw_stale()
        unfolded.extend(js.document.querySelectorAll(".part details:not([open], .card *)"))
        for fold in unfolded:
            fold.open = True

    def after(_event: JsProxy) -> None:
        while unfolded:
            unfolded.pop().open = False

    js.addEventListener("beforeprint", create_proxy(before))
    js.addEventListener("afterprint", create_proxy(after))


async def start(app: App, _button: JsProxy) -> None:
    while app.model.card.in_page and app.state.live == "loading":
        await asyncio.sleep(LOOK_AGAIN_SECONDS)
    await app.draw_all()
    begun: list[JsProxy] = []
    js.onbeforeprint = begun.append
    js.print()
    if not begun and js.parent != js.window:  # a sandbox ignores the call
        from tpath_browser.browser.tools.dialog import offer_own_tab  # the page starts without it

        scene = app.scene()
        reason = scene.say("The page around this one does not allow printing.")
        offer_own_tab(app, scene.say("Print the lesson"), reason)
