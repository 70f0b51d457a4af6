"""Wrong weights are never used, and each way of failing is told apart."""

import textwrap
import threading

import pytest

from tests.browser.helpers import run_python, serving, settle
from tpath_browser.build.files import read
from tpath_browser.build.server import Handler

SET_UP = """
import asyncio
from tpath_browser.browser.download import ShardError, fetch_shard
from tpath_browser.edition import Edition

shard = Edition.from_json(js.tpath.edition).models[0].shards[0]
arrived = []

async def outcome(folder=""):
    arrived.clear()
    try:
        data = await fetch_shard(shard, folder, arrived.append)
    except ShardError as error:
        return error.cause
    assert data.length == sum(arrived) == shard.size
    return "whole"
"""


@pytest.fixture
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


def open_page(new_page, host, init_script=""):
    page = new_page(host.address, expected=("Failed to load resource",))
    page.add_init_script(init_script)
    page.goto(host.address)
    settle(page)
    return page, lambda code: run_python(page, SET_UP + textwrap.dedent(code))


def test_each_fault_is_named_and_a_retry_gets_past_it(new_page, host):
    page, run = open_page(new_page, host)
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

    page.evaluate(
        "() => { const wait = setTimeout; self.setTimeout = (f, ms) => wait(f, Math.min(ms, 900)) }"
    )
    assert run("result = await outcome('stalled/')") == "stalled"

    host.mended = True  # the browser's HTTP cache still holds the flipped copy
    assert run("result = await outcome('flipped/')") == "whole"


def test_the_cache_is_used_checked_and_tidied(new_page, host):
    page, run = open_page(new_page, host)
    assert run("result = [await outcome(), await outcome()]") == ["whole", "whole"]
    assert host.shard_requests == 1

    page.evaluate("""async () => {
        const [name] = await caches.keys();
        const cache = await caches.open(name);
        await cache.put((await cache.keys())[0], new Response("spoilt"));
        await cache.put("last-year", new Response("unused"));
        await (await caches.open(name + "other/")).put("other/shard", new Response("theirs"));
    }""")
    assert run("result = [await outcome(), await outcome()]") == ["whole", "whole"]
    assert host.shard_requests == 2
    assert page.evaluate("async () => !(await caches.match('last-year'))")
    assert page.evaluate("async () => !!(await caches.match('other/shard'))")

    page.evaluate("""async () => {
        for (const name of await caches.keys()) await caches.delete(name);
        Cache.prototype.put = async () => { throw new DOMException("Full", "QuotaExceededError") };
    }""")
    assert run("result = await outcome()") == "whole"


def test_shards_are_checked_without_what_only_https_offers(new_page, host):
    plain_http = "delete Crypto.prototype.subtle; delete self.caches"
    _, run = open_page(new_page, host, plain_http)
    assert run("result = [await outcome('flipped/'), await outcome()]") == ["corrupt", "whole"]
