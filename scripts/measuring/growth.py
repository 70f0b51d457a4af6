"""Whether the tab grows with use.

Playwright has the browser keep every request, each picture's `data:` address too, and that would
be measured. So this speaks the DevTools protocol itself, and turns nothing on.
"""

import json
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import websocket
from playwright.sync_api import Playwright

from measuring.tab import STOPWATCH, chromium_path, renderer_megabytes
from measuring.targets import Repeats, Row

INTERACTIONS = 500
FLAGS = """--headless --no-sandbox --no-first-run --disable-background-networking --disable-sync
    --disable-component-update --window-size=1440,900 --remote-debugging-port=0""".split()
ROUND = f"""(async () => {{
  await stopwatch.started;
  for (let n = 0; n < {INTERACTIONS // 5}; n++) for (const [action, ...given] of [
    ["click", "[data-action=next-head]"],
    ["click", "[data-action=next-block]"],
    ["fill", "#temperature", (n % 40) / 10],
    ["hover", `#path [data-token='${{(n % 5) + 1}}']`],
    ["click", `#path [data-token='${{(n % 6) + 1}}']`],
  ]) await stopwatch.act([action, given]);
}})()"""


def flat_memory(playwright: Playwright, site: str, repeats: Repeats) -> Iterator[Row]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        path = chromium_path() or playwright.chromium.executable_path
        command = [path, *FLAGS, f"--user-data-dir={profile}", "about:blank"]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as browser:
            try:
                sizes = _sizes(Path(profile), f"{site}#lang=en&open=attention", repeats(5))
            finally:
                browser.terminate()
    yield f"Memory after each {INTERACTIONS} interactions", ", ".join(sizes) + " MB"


def _sizes(profile: Path, address: str, rounds: range) -> list[str]:
    time.sleep(3)  # the browser starts, and writes down where it listens
    port, path = (profile / "DevToolsActivePort").read_text().split()
    socket = websocket.create_connection(f"ws://127.0.0.1:{port}{path}", suppress_origin=True)

    def send(method: str, session: str = "", **params: object) -> Any:
        socket.send(json.dumps({"id": 1, "method": method, "params": params, "sessionId": session}))
        while "id" not in (reply := json.loads(socket.recv())):
            pass
        return reply["result"]

    target = send("Target.createTarget", url=address)["targetId"]
    tab = send("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
    time.sleep(3)
    send("Runtime.evaluate", tab, expression=STOPWATCH.read_text())
    sizes = []
    for _ in range(1 + len(rounds)):  # the first round fills the caches
        if fault := send("Runtime.evaluate", tab, expression=ROUND, awaitPromise=True).get(
            "exceptionDetails"
        ):
            raise RuntimeError(fault)
        send("HeapProfiler.collectGarbage", tab)
        sizes.append(f"{renderer_megabytes(send('SystemInfo.getProcessInfo'), 'VmRSS'):.0f}")
    return sizes
