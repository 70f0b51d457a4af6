"""Hands a file that was made in the page to the browser's downloads."""

from js import URL, Blob, document, setTimeout, window
from pyodide.ffi import create_once_callable, to_js

from tpath_browser.browser.app import App
from tpath_browser.browser.tools.dialog import offer_own_tab

KEEP_MILLISECONDS = 60_000  # the browser reads the file only once its "Save as" dialog is answered


def save_file(app: App, name: str, data: bytes, media_type: str) -> None:
    address = URL.createObjectURL(Blob.new(to_js([to_js(data)]), type=media_type))
    link = document.createElement("a")
    link.href, link.download = address, name
    link.click()
    setTimeout(create_once_callable(lambda: URL.revokeObjectURL(address)), KEEP_MILLISECONDS)
    if window.parent != window:  # a sandbox drops a download without telling the page
        scene = app.scene()
        reason = scene.say("If no file arrived, the page around this one forbids downloads.")
        offer_own_tab(app, scene.say("Saving a file"), reason)
