"""What the browser tests share, apart from fixtures."""

import json
import textwrap
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from playwright.sync_api import Browser, BrowserContext, Frame, Page

from tpath_browser.build.files import Content
from tpath_browser.build.server import Handler, Server

SUB_PATH = "/courses/nlp/"
PATIENCE_MS = 120_000


def settle(page: Page | Frame) -> None:
    """Waits until the page has started and has nothing left to do."""
    page.wait_for_selector(
        "html[data-state=ready], html[data-state=error]", state="attached", timeout=PATIENCE_MS
    )
    assert page.get_attribute("html", "data-state") != "error", "the page could not start"


def load_model(page: Page | Frame) -> None:
    page.locator("[data-action=load-model]:visible").first.click()
    page.wait_for_selector("html[data-model=ready]", state="attached", timeout=2 * PATIENCE_MS)
    settle(page)


def run_python(page: Page | Frame, code: str):
    """Runs code in the page's own interpreter, and gives back its `result`, through JSON."""
    wrapped = f"""
import js, json, traceback
from pyodide.code import eval_code_async
try:
    await eval_code_async({textwrap.dedent(code)!r}, scope := {{"js": js}})
    js.pythonDone(json.dumps([scope.get("result"), None]))
except BaseException:
    js.pythonDone(json.dumps([None, traceback.format_exc()]))
"""
    answer = page.evaluate(
        """(textContent) => new Promise((resolve) => {
            self.pythonDone = resolve;
            const script = document.createElement("script");
            document.body.append(Object.assign(script, { type: "py", textContent }));
        })""",
        wrapped,
    )
    result, error = json.loads(answer)
    assert error is None, error
    return result


@contextmanager
def serving(files: Mapping[str, Content], handler: type[Handler] = Handler) -> Iterator[str]:
    """Serves the files on loopback, under a sub-path, and gives the address."""
    with Server(files, prefix=SUB_PATH, handler=handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server.address
        finally:
            server.shutdown()


def watch_for_faults(
    context: BrowserContext, allowed: tuple[str, ...], faults: list[str], expected: tuple[str, ...]
) -> None:
    """Adds page errors, console errors and requests outside `allowed` to `faults`."""

    def check_request(request) -> None:
        if not request.url.startswith(("blob:", "data:", *allowed)):
            faults.append(f"request to another host: {request.url}")

    def check_message(message) -> None:
        if message.type == "error" and not any(part in message.text for part in expected):
            faults.append(f"console error: {message.text}")

    context.on("request", check_request)
    context.on("console", check_message)
    context.on("weberror", lambda error: faults.append(f"page error: {error.error}"))


@contextmanager
def started_tab(
    browser: Browser, site: str, expected: tuple[str, ...] = (), **device
) -> Iterator[tuple[Page, list[str]]]:
    """A tab for several tests, since starting Python takes seconds, and its list of faults."""
    with browser.new_context(locale="en-GB", reduced_motion="reduce", **device) as context:
        faults: list[str] = []
        watch_for_faults(context, (site,), faults, expected)
        page = context.new_page()
        page.goto(site)
        settle(page)
        yield page, faults


def assert_no_new(faults: list[str]) -> None:
    found, faults[:] = faults[:], []
    assert not found, "\n".join(found)
