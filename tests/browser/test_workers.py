"""A call to a worker always ends: with its value, or with a WorkerError."""

import textwrap

import pytest

from tests.browser.helpers import run_python

PROBE = b"""
import asyncio, js
__all__ = ["echo", "evaluate", "later", "spin"]
def echo(value): return value
def evaluate(code): return eval(code)
async def later(): return await asyncio.sleep(0, "awaited")
def spin():
    while True: pass
"""

SET_UP = f"""
import asyncio
from pyodide.ffi import to_js
from tpath_browser.browser.workers.worker import WorkerError, start_worker

app = (await js.tpath.workerRuntime("")).app
app.set("lib/python3.14/site-packages/tpath_browser/browser/workers/probe.py", to_js({PROBE!r}))

async def failure(awaitable):
    try:
        await awaitable
    except WorkerError as error:
        return [str(error).strip().splitlines()[-1], error.out_of_memory]
"""


@pytest.fixture
def run(shared):
    page = shared("lang=en")
    return lambda code: run_python(page, SET_UP + textwrap.dedent(code))


def test_values_and_errors_cross_and_the_worker_lives_until_it_is_killed(run):
    assert run("""
        worker = await start_worker("probe")
        for value in ("نص \\ud800", "", 7, -2.5, None, b"", bytes(range(256))):
            assert await worker.call("echo", value) == value, value
        moved = js.Uint8Array.of(1, 2, 3)
        assert await worker.call("echo", moved.subarray(1)) == bytes([2, 3])
        assert await worker.call("echo", moved) == bytes([1, 2, 3]) and moved.length == 0
        mistakes = ["1 / 0", "__import__('sys').exit(3)", "[]", "bytearray(2**31 - 99) * 2"]
        result = [await failure(worker.call("evaluate", code)) for code in mistakes]
        result.append(await worker.call("later"))

        spinning = asyncio.ensure_future(failure(worker.call("spin")))
        await asyncio.sleep(0.1)
        worker.terminate()
        result += [await spinning, await failure(worker.call("echo", 1))]
    """) == [
        ["ZeroDivisionError: division by zero", False],
        ["SystemExit: 3", False],
        ["TypeError: A list cannot cross to or from a worker.", False],
        ["MemoryError", True],
        "awaited",
        ["The worker was terminated.", False],
        ["The worker was terminated.", False],
    ]


def test_a_worker_that_dies_or_cannot_start_says_so(run):
    assert run("""
        worker = await start_worker("probe")
        await worker.call("evaluate", "js.eval('setTimeout(() => { throw Error(`OOM`) }, 50)')")
        result = [(await failure(worker.call("evaluate", "asyncio.sleep(999)")))[1]]
        result.append(await failure(start_worker("absent")))
    """) == [
        True,
        ["ModuleNotFoundError: No module named 'tpath_browser.browser.workers.absent'", False],
    ]
