"""Opens the Share dialog."""

import js
from pyodide.ffi import JsProxy

from tpath_browser.browser.app import App
from tpath_browser.browser.tools import dialog
from tpath_browser.features.share.view import share, snippet


def show(app: App, _button: JsProxy) -> None:
    scene = app.scene()
    titles = {
        part.dataset.section: part.getAttribute("aria-label")
        or part.querySelector("h2:not([hidden])").textContent
        for part in js.document.querySelectorAll("[data-section]")
    }
    dialog.show(app, scene.say("Share"), share(scene, js.location.href, titles))
    if chooser := js.document.getElementById("share-part"):
        field = js.document.getElementById("share-frame")
        chooser.onchange = lambda _: setattr(
            field, "value", snippet(scene, js.location.href, chooser.value or None)
        )
