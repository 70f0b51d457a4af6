"""Saves a panel, or the path, as a figure."""

import asyncio
import base64
import re
import sys
import time
from contextlib import suppress

import js
import pyodide_js
from htpy import Element
from pyodide.ffi import JsException, JsProxy, to_js

from tpath_browser.app.state import Problem
from tpath_browser.browser.app import App
from tpath_browser.browser.figure.drawing import as_svg
from tpath_browser.browser.figure.lettering import FOLDER
from tpath_browser.browser.figure.raster import as_png
from tpath_browser.browser.figure.sheet import Rest
from tpath_browser.browser.figure.stand_in import stand_in
from tpath_browser.browser.host.files import fetch_bytes
from tpath_browser.browser.host.saving import save_file
from tpath_browser.browser.tools import dialog
from tpath_browser.features.export.credit import credit
from tpath_browser.features.page.notices import explained
from tpath_browser.sources.errors import SourceError
from tpath_browser.ui.placeholders import working
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets import dialogs

BUSY_SECONDS = 0.04  # the longest that the drawing keeps the browser waiting
SVG_ADDRESS = "data:image/svg+xml;base64,"


class Abandoned(Exception):  # noqa: N818 - it is not an error
    """The dialog was closed before its figure was ready."""


async def show(app: App, button: JsProxy) -> None:
    panel = button.closest("#path") or button.parentNode.previousElementSibling
    scene, title = app.scene(), app.scene().say("Save figure")
    dialog.show(app, title, working(scene))
    name = panel.getAttribute("data-panel") or panel.id or None
    rest = _resting_while(dialog.element().lastElementChild)
    with suppress(Abandoned):
        try:
            await _load_lettering()
            await rest()
            async with stand_in(panel, str(credit(scene, name)), rest) as copy:
                svg = await as_svg(copy, scene.say("Transformer Path").unescape(), rest)
            subject = re.sub("[^a-z]+", "-", name or "figure")
            address = SVG_ADDRESS + base64.b64encode(svg.encode()).decode()
            stem = f"transformer-path-{subject}-{scene.language.code}"
            content = dialogs.figure_ready(scene, address, stem)
        except SourceError as error:
            content = dialogs.failure(explained(scene, Problem(error.cause, error.file)))
        except (JsException, MemoryError):
            content = _too_large(scene)
        await rest()
        dialog.show(app, title, content)


async def save(app: App, button: JsProxy) -> None:
    preview, kind = dialog.element().querySelector(".figure-preview"), button.dataset.kind
    name = f"{preview.dataset.name}.{kind}"
    if kind == "svg":
        save_file(app, name, base64.b64decode(preview.src.partition(",")[2]), "image/svg+xml")
        return
    try:
        save_file(app, name, await as_png(preview), "image/png")
    except (JsException, MemoryError):
        button.parentNode.insertAdjacentHTML("afterend", str(_too_large(app.scene())))


def _too_large(scene: Scene) -> Element:
    return dialogs.failure(scene.say("This browser could not draw so large a figure."))


def _resting_while(waiting: JsProxy) -> Rest:
    rested, place = 0.0, (js.scrollX, js.scrollY)

    async def rest() -> None:
        nonlocal rested
        if time.monotonic() - rested > BUSY_SECONDS:
            await asyncio.sleep(0)
            if not (waiting.isConnected and dialog.element().open):
                raise Abandoned
            js.scrollTo(*place)  # all is measured against the window
            rested = time.monotonic()

    return rest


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
