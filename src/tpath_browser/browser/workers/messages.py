"""How values cross between the page and a worker: text and numbers as they are, binary moved."""

from collections.abc import Iterable
from typing import Any

import js
from pyodide.ffi import JsProxy, to_js


def send(port: JsProxy, values: Iterable[object]) -> None:
    """A Uint8Array is moved, not copied, so the sender's is empty afterwards."""
    message, moved = js.Array.new(), js.Set.new()
    for value in values:
        if isinstance(value, bytes | bytearray | memoryview):
            value = to_js(memoryview(value).cast("B") if len(value) else b"")
        if isinstance(value, JsProxy):
            if value.byteLength == value.buffer.byteLength:  # a slice must leave the rest behind
                moved.add(value.buffer)
        elif not isinstance(value, str | int | float | None):
            raise TypeError(f"A {type(value).__name__} cannot cross to or from a worker.")
        message.push(value)
    port.postMessage(message, js.Array.from_(moved))


def receive(event: JsProxy) -> list[Any]:
    return [_taken(value) if isinstance(value, JsProxy) else value for value in event.data]


def _taken(array: JsProxy) -> bytes:
    data: bytes = array.to_bytes()
    release(array)
    return data


def release(array: JsProxy) -> None:
    """Frees a typed array's megabytes now, and not when the garbage collector gets to them."""
    if transfer := getattr(array.buffer, "transfer", None):
        transfer(0)
