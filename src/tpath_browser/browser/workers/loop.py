"""A worker's side of worker.py: imports one module and answers calls to it."""

import asyncio
import glob
import importlib
import inspect
import traceback
from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import JsProxy, create_proxy

from tpath_browser.browser.workers.messages import receive, send

STARTED = 0  # the number of the answer that says whether the worker started
TOLD = -1  # and that of a message which answers no call


def tell(text: str) -> None:
    """It reaches the page even while this worker is busy."""
    send(js.tpathHost.port, [TOLD, "done", text])


async def serve(module_name: str) -> None:
    port = js.tpathHost.port
    functions: dict[str, Callable[..., Any]] = {}

    async def start() -> None:
        if wheels := glob.glob("/wheels/*.whl"):  # noqa: PTH207 (only the full runtime has any)
            import micropip

            await micropip.install([f"emfs:{wheel}" for wheel in wheels], deps=False)
        module = importlib.import_module(f"tpath_browser.browser.workers.{module_name}")
        functions.update({name: getattr(module, name) for name in module.__all__})

    async def answer(number: int, work: Callable[[], Any]) -> None:
        try:
            result = work()
            send(port, [number, "done", await result if inspect.isawaitable(result) else result])
        except BaseException as error:  # even SystemExit: the page waits for an answer
            outcome = "memory" if isinstance(error, MemoryError) else "failed"
            send(port, [number, outcome, traceback.format_exc()])

    def on_call(event: JsProxy) -> None:
        number, name, *arguments = receive(event)
        asyncio.ensure_future(answer(number, lambda: functions[name](*arguments)))  # noqa: RUF006

    port.onmessage = create_proxy(on_call)
    await answer(STARTED, start)
