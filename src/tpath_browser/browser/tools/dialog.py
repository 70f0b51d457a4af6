"""The page's one modal dialog."""

from contextlib import suppress

import js
from htpy import Node, fragment
from pyodide.ffi import JsException, JsProxy

from tpath_browser.browser.app import App
from tpath_browser.browser.focus import reveal_in_host
from tpath_browser.features.share.address import view_address
from tpath_browser.ui.widgets import dialogs


def element() -> JsProxy:
    return js.document.getElementById("dialog")


def show(app: App, title: str, *content: Node) -> None:
    box = element()
    box.innerHTML = str(fragment[dialogs.dialog(app.scene(), title, *content)])
    if not box.open:
        pressed = js.document.activeElement.getBoundingClientRect().top
        box.showModal()
        if js.parent != js.window:  # only part of a frame may be in the host's window
            # Percentages are of its own height, so it stays inside the frame as it grows.
            box.style.marginTop = "0"
            box.style.translate = f"0 clamp(0px, {pressed}px - 50%, 100vh - 100%)"
    reveal_in_host(box)
    (box.querySelector(".primary") or box.querySelector("button")).focus()


def close(_app: App, _button: JsProxy = None) -> None:
    element().close()


async def copy(app: App, button: JsProxy) -> None:
    field, scene = js.document.getElementById(button.dataset.field), app.scene()
    field.select()
    copied = js.document.execCommand("copy")  # unlike the newer call, it needs no permission
    if not copied:
        with suppress(JsException, AttributeError):  # plain http has no navigator.clipboard
            await js.navigator.clipboard.writeText(field.value)
            copied = True
    button.nextElementSibling.innerHTML = str(
        scene.say("Copied.")
        if copied
        else scene.say("The browser denied the clipboard. The text is selected: copy it yourself.")
    )


def offer_own_tab(app: App, title: str, reason: str) -> None:
    """Under what the dialog shows already, or else in a dialog of its own."""
    offer = dialogs.own_tab(app.scene(), reason, view_address(js.location.href, app.state))
    if not element().open:
        show(app, title, offer)
    elif not element().querySelector(".own-tab"):
        element().insertAdjacentHTML("beforeend", str(offer))
        element().lastElementChild.scrollIntoView(block="nearest")
