"""Saves a panel, or the path, as a figure."""

import asyncio
import base64
import re
import sys
from typing import NamedTuple

import js
import pyodide_js
from pyodide.ffi import JsException, JsProxy, to_js

from tpath_browser.app.state import Problem
from tpath_browser.browser.app import App
from tpath_browser.browser.figure.drawing import as_svg
from tpath_browser.browser.figure.lettering import FOLDER
from tpath_browser.browser.figure.raster import png_address
from tpath_browser.browser.figure.stand_in import stand_in
from tpath_browser.browser.host.files import fetch_bytes
from tpath_browser.browser.host.saving import save_file
from tpath_browser.browser.tools import dialog
from tpath_browser.features.export.credit import credit
from tpath_browser.features.page.notices import explained
from tpath_browser.sources.errors import SourceError
from tpath_browser.ui.placeholders import working
from tpath_browser.ui.widgets import dialogs


class File(NamedTuple):
    name: str
    data: bytes
    media_type: str


_ready: dict[str, File] = {}  # the figure in the dialog, by format


async def show(app: App, button: JsProxy) -> None:
    panel = button.closest("#path") or button.parentNode.previousElementSibling
    scene, title = app.scene(), app.scene().say("Save figure")
    dialog.show(app, title, working(scene))
    waiting = dialog.element().lastElementChild
    try:
        await _load_lettering()
        await asyncio.sleep(0.02)  # lets the dialog paint
        preview = await _draw(app, panel)
        content = dialogs.figure_ready(scene, preview)
    except SourceError as error:
        content = dialogs.failure(explained(scene, Problem(error.cause, error.file)))
    except JsException:
        content = dialogs.failure(scene.say("This browser could not draw so large a figure."))
    if dialog.element().open and waiting.isConnected:
        dialog.show(app, title, content)


def save(app: App, button: JsProxy) -> None:
    save_file(app, *_ready[button.dataset.kind])


async def _load_lettering() -> None:
    if str(FOLDER) in sys.path:
        return
    archive = await fetch_bytes(dialog.element().dataset.lettering)
    try:
        pyodide_js.unpackArchive(to_js(archive), "zip", extractDir=str(FOLDER))
    except JsException as error:
        js.tpath.distrust(dialog.element().dataset.lettering)
        raise SourceError("file", dialog.element().dataset.lettering, error.message) from error
    sys.path.append(str(FOLDER))


async def _draw(app: App, panel: JsProxy) -> str:
    """Makes both files, and gives the address of the picture."""
    scene = app.scene()
    name = panel.getAttribute("data-panel") or panel.id or None
    with stand_in(panel, str(credit(scene, name))) as copy:
        svg = as_svg(copy, scene.say("Transformer Path").unescape())
    address = await png_address(svg)
    subject = re.sub("[^a-z]+", "-", name or "figure")
    stem = f"transformer-path-{subject}-{scene.language.code}"
    _ready["svg"] = File(f"{stem}.svg", svg.encode(), "image/svg+xml")
    _ready["png"] = File(f"{stem}.png", base64.b64decode(address.partition(",")[2]), "image/png")
    return address
