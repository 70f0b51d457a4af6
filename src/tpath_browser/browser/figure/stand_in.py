"""A copy of a panel to measure, in which all that is painted is an element or a text node."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import js
from pyodide.ffi import JsProxy

from tpath_browser.browser.figure.sheet import Rest

_LOOK = """
    display position inset box-sizing width height margin padding order grid-area align-self
    justify-self flex vertical-align z-index opacity overflow transform transform-origin rotate
    scale translate border-top border-right border-bottom border-left border-radius background
    box-shadow clip-path color font-family font-size font-weight line-height text-align direction
    unicode-bidi visibility
""".split()
_CONTENT = re.compile(r'"((?:[^"\\]|\\.)*)"|counter\([^)]*\)')
_MARKER = "unicode-bidi:isolate;white-space:pre;font-variant-numeric:tabular-nums"
_MARKER_LOOKS = {
    "inside": _MARKER,
    "outside": f"{_MARKER};display:inline-block;width:3em;margin-inline-start:-3em;text-align:end",
}
_FIELDS = "textarea, select, input:not([type=range])"


@asynccontextmanager
async def stand_in(panel: JsProxy, credit: str, rest: Rest) -> AsyncIterator[JsProxy]:
    """It is laid out, but never seen."""
    frame, copy = js.document.createElement("div"), panel.cloneNode(True)
    frame.className, frame.inert, frame.style.clipPath = "figure-copy", True, "inset(100%)"
    frame.append(copy)
    frame.insertAdjacentHTML("beforeend", credit)
    width = panel.getBoundingClientRect().width
    copy.style.width = f"{width}px"
    panel.after(frame)
    try:
        wide = copy.querySelectorAll(".scrolls, pre")
        hidden = [part.scrollWidth - part.clientWidth for part in wide]
        copy.style.width = f"{width + max(hidden, default=0)}px"
        await _make_real(copy, panel, rest)
        yield frame
    finally:
        frame.remove()


async def _make_real(copy: JsProxy, panel: JsProxy, rest: Rest) -> None:
    """All is read before anything is changed, so that the browser lays out only once more."""
    pairs = [*zip(copy.querySelectorAll(_FIELDS), panel.querySelectorAll(_FIELDS), strict=True)]
    generated = []
    for element in (copy, *copy.querySelectorAll(":not(svg, svg *, math *, img)")):
        await rest()
        for side in ("before", "after"):
            style = js.getComputedStyle(element, f"::{side}")
            if (content := style.content) not in ("none", "normal"):
                generated.append((element, side, _look(style), _words(element, content)))
    fields = [
        (field, _look(js.getComputedStyle(field)), _entry(real))
        for field, real in pairs
        if field.getClientRects().length
    ]
    numbered = [
        (item, _MARKER_LOOKS[style.listStylePosition])
        for item in copy.querySelectorAll("ol > li")
        if (style := js.getComputedStyle(item)).display == "list-item"
        and style.listStyleType == "decimal"
    ]
    for item, look in numbered:
        item.style.listStyleType = "none"
        item.prepend(_span(look, f"{_item_number(item)}. "))
    for element, side, look, words in generated:
        element.setAttribute(f"data-real-{side}", "")
        (element.prepend if side == "before" else element.append)(_span(look, words))
    for field, look, words in fields:
        field.replaceWith(_span(f"{look};white-space:pre-wrap;align-content:center", words))


def _look(style: JsProxy) -> str:
    return ";".join(f"{name}:{style.getPropertyValue(name)}" for name in _LOOK)


def _words(element: JsProxy, content: str) -> str:
    shown = content.partition(' / "')[0]  # what follows is for screen readers
    parts = (found[1] for found in _CONTENT.finditer(shown))
    return "".join(_item_number(element) if part is None else part for part in parts)


def _item_number(element: JsProxy) -> str:
    """The DOM does not give a counter's value, so it is taken to number a list."""
    item = element.closest("ol > li")
    return str(item.parentNode.start + list(item.parentNode.children).index(item)) if item else ""


def _entry(field: JsProxy) -> str:
    if field.localName == "select":
        return "".join(option.textContent for option in field.selectedOptions)
    return str(field.value)


def _span(look: str, words: str) -> JsProxy:
    span = js.document.createElement("figure-part")  # a name that no style sheet knows
    span.style.cssText, span.textContent = look, words
    return span
