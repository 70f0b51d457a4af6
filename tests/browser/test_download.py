"""Wrong weights are never used, and each way of failing is told apart."""

import textwrap
import threading
from contextlib import contextmanager

import pytest

from tests.browser.helpers import assert_no_new, run_python, serving, started_tab
from tpath_browser.build.files import read
from tpath_browser.build.server import Handler

EMPTY_CACHES = "async () => { for (const name of await caches.keys()) await caches.delete(name) }"
SET_UP = """
import asyncio
from tpath_browser.browser.workers.download import fetch_shard
from tpath_browser.sources.errors import SourceError
from tpath_browser.sources.manifest import Edition

card = Edition.from_json(js.tpath.edition).models[0]
shard = card.shards[0]
arrived = []

async def outcome(folder=""):
    arrived.clear()
    try:
        data = await fetch_shard(card, shard, folder, arrived.append)
    except SourceError as error:
        return error.cause
    assert data.length == sum(arrived) == shard.size
    return "whole"
"""


@pytest.fixture(scope="module")
def host(tiny_files):
    """Under each folder named below, it serves the shards in that faulty way."""
    finished = threading.Event()

    class Faulty(Handler):
        shard_requests = 0
        mended = False

        def do_GET(self):
            if "/model/" not in self.path:
                return super().do_GET()
            Faulty.shard_requests += 1
            fault, *rest = self.path.split("/")[-3:]
            data = read(tiny_files["/".join(rest)])
            page = b"<!doctype html><html><title>Sign in</title>"
            status, media_type, body, length = {
                "gone": (404, "text/html", page, len(page)),
                "busy": (503, "text/html", page, len(page)),
                "login": (200, "text/html", page, len(page)),
                "unlabelled-login": (200, "application/octet-stream", page, len(page)),
                "short": (200, "application/octet-stream", data[:-1], len(data) - 1),
                "cut": (200, "application/octet-stream", data[:999], len(data)),
                "stalled": (200, "application/octet-stream", data[:9999], len(data)),
                "flipped": (200, "application/octet-stream", data[:-1] + b"?", len(data)),
            }.get("" if Faulty.mended else fault, (200, "application/x-shard", data, len(data)))
            self.send_response(status)
            self.send_header("Content-Type", media_type)
            self.send_header("Content-Length", str(length))
            self.send_header("Cache-Control", "max-age=600" if fault == "flipped" else "no-store")
            self.send_header("Connection", "close")
            self.end_headers()
            self.wfile.write(body)
            return finished.wait() if fault == "stalled" else None

    with serving(tiny_files, Faulty) as Faulty.address:
        yield Faulty
        finished.set()


@pytest.fixture(scope="module")
def tab(browser, host):
    with started_tab(browser, host.address, expected=("Failed to load resource",)) as started:
        yield started


@pytest.fixture
def page(tab, host):
    page, faults = tab
    host.shard_requests, host.mended = 0, False
    page.evaluate(EMPTY_CACHES)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    yield page
    assert_no_new(faults)


@pytest.fixture
def run(page):
    return lambda code: run_python(page, SET_UP + textwrap.dedent(code))


@contextmanager
def replaced(page, owner, name, value):
    """`owner` and `value` are JavaScript, and `value` may use the `real` one."""
    restore = page.evaluate_handle(f"""() => {{
        const was = Object.getOwnPropertyDescriptor({owner}, "{name}"), real = was.value;
        Object.defineProperty({owner}, "{name}", {{value: {value}, configurable: true}});
        return () => void Object.defineProperty({owner}, "{name}", was);
    }}""")
    try:
        yield
    finally:
        restore.evaluate("restore => restore()")


def test_each_fault_is_named_and_a_retry_gets_past_it(page, run, host):
    causes = {
        "gone": "missing",
        "busy": "network",
        "login": "login",
        "unlabelled-login": "login",
        "short": "corrupt",
        "cut": "corrupt",
        "flipped": "corrupt",
    }
    assert run(f"result = {{name: await outcome(name + '/') for name in {list(causes)}}}") == causes

    assert (
        run("""
        task = asyncio.ensure_future(outcome("stalled/"))
        while not arrived:
            await asyncio.sleep(0.01)
        task.cancel()
        result = type((await asyncio.gather(task, return_exceptions=True))[0]).__name__
    """)
        == "CancelledError"
    )

    with replaced(page, "self", "setTimeout", "(work, ms) => real(work, Math.min(ms, 200))"):
        assert run("result = await outcome('stalled/')") == "stalled"

    host.mended = True  # the browser's HTTP cache still holds the flipped copy
    assert run("result = await outcome('flipped/')") == "whole"


def test_the_cache_is_used_checked_and_tidied(page, run, host):
    assert run("result = [await outcome(), await outcome()]") == ["whole", "whole"]
    assert host.shard_requests == 1

    page.evaluate("""async () => {
        const [name] = await caches.keys();
        const cache = await caches.open(name);
        await cache.put((await cache.keys())[0], new Response("spoilt"));
        for (const other of ["not ours", ...[1, 2, 3].map((n) => `tpath-weights ${n}`)])
            await caches.open(other);
    }""")
    assert run("result = [await outcome(), await outcome()]") == ["whole", "whole"]
    assert host.shard_requests == 2
    assert page.evaluate("caches.keys()")[1:] == ["not ours", "tpath-weights 2", "tpath-weights 3"]

    address = page.url
    page.evaluate("history.replaceState(null, '', '/uploaded/again/')")
    assert (run("result = await outcome()"), host.shard_requests) == ("whole", 2)
    page.evaluate("address => history.replaceState(null, '', address)", address)

    page.evaluate(EMPTY_CACHES)
    full = "async () => { throw new DOMException('Full', 'QuotaExceededError') }"
    with replaced(page, "Cache.prototype", "put", full):
        assert run("result = await outcome()") == "whole"


def test_shards_are_checked_without_what_only_https_offers(page, run):
    with (
        replaced(page, "Crypto.prototype", "subtle", "undefined"),
        replaced(page, "self", "caches", "undefined"),
    ):
        assert run("result = [await outcome('flipped/'), await outcome()]") == ["corrupt", "whole"]
