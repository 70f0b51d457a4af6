"""Saves the trace as a .npz file."""

import asyncio
import io
from typing import Any

from tpath_browser.browser.app import App
from tpath_browser.browser.host.saving import save_file
from tpath_browser.features.console.archive import write_archive


async def save(app: App, _button: Any) -> None:
    scene, file = app.scene(), io.BytesIO()
    for _ in write_archive(file, scene.run, scene.trace, scene.position):
        await asyncio.sleep(0)  # the page stays usable between arrays
    save_file(app, "trace.npz", file.getvalue(), "application/octet-stream")
