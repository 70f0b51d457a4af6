"""Drives the system's Firefox over WebDriver BiDi, which needs no driver program."""

import json
import re
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import websocket


class Firefox:
    def __init__(self, socket: websocket.WebSocket) -> None:
        self._socket = socket
        self.requests: list[str] = []
        self.errors: list[str] = []
        self._send("session.new", capabilities={})
        self._tab = self._send("browsingContext.create", type="tab")["context"]
        events = ["network.beforeRequestSent", "log.entryAdded"]
        self._send("session.subscribe", events=events, contexts=[self._tab])

    def open(self, address: str) -> None:
        self._send("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    def evaluate(self, expression: str):
        target = {"context": self._tab}
        answer = self._send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return answer["result"].get("value")

    def wait_for(self, selector: str) -> None:
        self.evaluate(
            f"""new Promise(function look(found) {{
                document.querySelector({selector!r}) ? found() : setTimeout(look, 50, found);
            }})"""
        )

    def _send(self, method: str, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv()))["type"] == "event":
            event = message["params"]
            if "request" in event:
                self.requests.append(event["request"]["url"])
            elif event["level"] == "error":
                self.errors.append(event["text"])
        assert message["type"] == "success", message
        return message["result"]


@contextmanager
def launch_firefox(program: str, profile: Path) -> Iterator[Firefox]:
    profile.mkdir()
    command = [program, "--headless", "--no-remote", "--profile", profile]
    with subprocess.Popen(
        [*command, "--remote-debugging-port", "0"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            address = next(filter(None, (re.search(r"ws://\S+", line) for line in process.stderr)))
            socket = websocket.create_connection(
                f"{address[0]}/session", timeout=120, suppress_origin=True
            )
            with closing(socket):
                yield Firefox(socket)
        finally:
            process.terminate()
