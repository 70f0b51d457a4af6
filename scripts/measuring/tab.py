"""A browser tab with a stopwatch in it."""

import os
import re
import shutil
import statistics
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Page, Playwright

STOPWATCH = Path(__file__).with_name("stopwatch.js")
PATIENCE_MS = 300_000
Times = dict[str, float]


class Tab:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.devtools = page.context.new_cdp_session(page)

    def open(self, address: str) -> Times:
        """Milliseconds from navigation, and the bytes that Python needed before it answered.

        A small model's weights come after that, and may or may not be there by the next paint.
        """
        self.page.goto("about:blank")
        self.page.goto(address, wait_until="commit")
        times: Times = self.page.evaluate(
            """async () => {
              const ready = await stopwatch.started;
              const answering = await stopwatch.answering;
              const [first] = performance.getEntriesByName("first-contentful-paint");
              const files = performance.getEntries().filter(file => "transferSize" in file);
              const sum = files => files.reduce((sum, file) => sum + file.transferSize, 0);
              const seen = files.filter(file => file.initiatorType !== "fetch");
              const needed = files.filter(file => file.startTime <= answering);
              const sizes = {first_bytes: sum(seen), bytes: sum(needed)};
              return {ready, answering, first: first.startTime, ...sizes};
            }"""
        )
        return times

    def bytes_so_far(self) -> int:
        script = "performance.getEntries().reduce((sum, file) => sum + (file.transferSize || 0), 0)"
        return int(self.page.evaluate(script))

    def time(self, action: str, *arguments: object, sign: str = "") -> Times:
        self.rest()
        times: Times = self.page.evaluate("x => stopwatch.time(x)", [action, arguments, sign])
        return times

    def rest(self) -> None:
        """Waits as a student would between two actions, until the page is idle."""
        self.page.evaluate(
            """async () => {
              for (let calm = 0; calm < 8; ) {
                const start = performance.now();
                await new Promise(done => setTimeout(done, 50));
                calm = performance.now() - start < 56 ? calm + 1 : 0;
              }
            }"""
        )

    def throttle(self, megabits: float, slowdown: float) -> None:
        speed = megabits * 1e6 / 8
        link = {
            "offline": False,
            "latency": 40,
            "downloadThroughput": speed,
            "uploadThroughput": speed,
        }
        self.devtools.send("Network.enable")
        self.devtools.send("Network.emulateNetworkConditions", link)
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})

    def peak_megabytes(self) -> float:
        """The peak memory of the tab's process, workers included. It needs Linux.

        Like the browser's task manager, it leaves out the browser's code, which all tabs share.
        """
        browser: Any = self.page.context.browser
        processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
        return renderer_megabytes(processes, "VmHWM")


def renderer_megabytes(processes: Any, field: str) -> float:
    statuses = (
        Path(f"/proc/{process['id']}/status").read_text()
        for process in processes["processInfo"]
        if process["type"] == "renderer"
    )
    sizes = (dict(re.findall(r"(\w+):\s+(\d+) kB", text)) for text in statuses)
    return max(int(size[field]) - int(size["RssFile"]) for size in sizes) * 1024 / 1e6


def chromium_path() -> str | None:
    return os.environ.get("TPATH_CHROMIUM") or shutil.which("chromium")


@contextmanager
def new_tab(playwright: Playwright) -> Iterator[Tab]:
    """A new browser on an empty profile. The profile is on disk, as a student's is."""
    path = chromium_path()
    with TemporaryDirectory() as profile:
        context = playwright.chromium.launch_persistent_context(
            profile, executable_path=path, viewport={"width": 1440, "height": 900}, locale="en"
        )
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(path=STOPWATCH)
        context.pages[0].wait_for_timeout(1000)  # the browser's own start is not the page's
        try:
            yield Tab(context.pages[0])
        finally:
            context.close()


def median(samples: Iterable[Times]) -> Times:
    runs = list(samples)
    return {key: statistics.median(run[key] for run in runs) for key in runs[0]}
