"""PyScript workers that start on demand and can be killed. No call to one ever hangs."""

import asyncio
import itertools
import json
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

import js
from pyodide.ffi import JsException, JsProxy, create_proxy
from pyscript import PyWorker

from tpath_browser.browser.host.files import is_missing
from tpath_browser.browser.workers.loop import STARTED, TOLD
from tpath_browser.browser.workers.messages import receive, send
from tpath_browser.sources.errors import SourceError

_START_SECONDS = 180
_OUT_OF_MEMORY = re.compile(r"out of memory|\bOOM\b|allocat", re.IGNORECASE)


class WorkerError(SourceError):
    """The function raised, or the worker died, was terminated or could not start."""

    def __init__(self, message: str, out_of_memory: bool = False) -> None:
        super().__init__("memory" if out_of_memory else "worker", details=message)
        self.out_of_memory = out_of_memory


class Worker:
    def __init__(self, module: str, runtime: JsProxy) -> None:
        self._numbers = itertools.count(STARTED + 1)
        self._waiting: dict[int, asyncio.Future[Any]] = {}
        self._death: WorkerError | None = None
        self.on_told: Callable[[str], object] = len
        self._on_answer = create_proxy(self._take_answer)
        self._on_error = create_proxy(self._take_error)

        config = json.loads(js.tpath.workerConfig)
        code = f"from tpath_browser.browser.workers.loop import serve\nawait serve({module!r})"
        options = {"config": config, "version": config["interpreter"], "async": True}
        self._worker = PyWorker("data:," + quote(code), type="pyodide", **options)
        self._worker.ready.catch(js.Boolean)  # the same error also reaches `onerror`
        self._worker.onerror = self._on_error
        self._worker.addEventListener("error", self._on_error)

        channel = js.MessageChannel.new()
        self._port = channel.port1
        self._port.onmessage = self._on_answer
        self._worker.postMessage(runtime, js.Array.of(channel.port2))

    async def call(self, name: str, *arguments: object) -> Any:
        """Takes and returns text, numbers, None and bytes. A Uint8Array is moved to the worker."""
        if self._death:
            raise WorkerError(str(self._death), self._death.out_of_memory)
        number = next(self._numbers)
        send(self._port, [number, name, *arguments])
        return await self._answer(number)

    def terminate(self) -> None:
        self._end(WorkerError("The worker was terminated."))

    async def _answer(self, number: int) -> Any:
        self._waiting[number] = asyncio.get_running_loop().create_future()
        try:
            return await self._waiting[number]
        finally:
            del self._waiting[number]

    def _take_answer(self, event: JsProxy) -> None:
        number, outcome, value = receive(event)
        if number == TOLD:
            self.on_told(value)
        future = self._waiting.get(number)
        if future is None or future.done():  # its caller was cancelled
            return
        if outcome == "done":
            future.set_result(value)
        else:
            future.set_exception(WorkerError(value, out_of_memory=outcome == "memory"))

    def _take_error(self, event: JsProxy) -> None:
        reason = str(getattr(event, "error", None) or "The worker could not load.")
        self._end(WorkerError(reason, bool(_OUT_OF_MEMORY.search(reason))))

    def _end(self, error: WorkerError) -> None:
        if self._death:
            return
        self._death = error
        self._worker.terminate()
        self._worker.onerror = js.Boolean
        self._worker.removeEventListener("error", self._on_error)
        self._port.onmessage = None
        self._port.close()
        self._on_answer.destroy()
        self._on_error.destroy()
        for future in self._waiting.values():
            if not future.done():
                future.set_exception(error)


async def start_worker(module: str, extra: str = "") -> Worker:
    """Runs `tpath_browser.browser.workers.<module>`, whose `__all__` names what may be called.

    `extra` is a part of the runtime that is fetched only now: the "kernel", or the "full" standard
    library and numpy.
    """
    try:
        worker = Worker(module, await js.tpath.workerRuntime(extra))
    except JsException as error:
        if is_missing(error):
            raise SourceError("missing", "runtime") from error
        raise WorkerError(error.message) from error
    try:
        await asyncio.wait_for(worker._answer(STARTED), _START_SECONDS)
    except BaseException as error:  # a cancelled start, too, must not leave a worker behind
        worker.terminate()
        if isinstance(error, TimeoutError):
            raise WorkerError("The worker did not start.") from error
        raise
    return worker
