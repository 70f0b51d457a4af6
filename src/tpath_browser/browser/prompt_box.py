"""The box that the student types in. What they have typed and not yet run is never overwritten
by a redraw."""

import js
from pyodide.ffi import JsProxy


class PromptBox:
    def __init__(self) -> None:
        self.edited = False

    @property
    def _element(self) -> JsProxy:
        return js.document.getElementById("prompt")

    @property
    def text(self) -> str:
        return str(self._element.value)

    def put(self, text: str, *, edited: bool = False) -> None:
        if self.text != text:  # setting it moves the caret
            self._element.value = text
        self.mark(edited=edited)

    def mark(self, *, edited: bool) -> None:
        self.edited = edited
        self._element.toggleAttribute("data-edited", edited)
