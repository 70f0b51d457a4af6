"""Where the keyboard's focus goes: along groups of controls, and after a control disappears."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import js
from pyodide.ffi import JsProxy

CONTROLS = "button, a[href]"
WITHOUT_SCROLLING = js.JSON.parse('{"preventScroll": true}')


def arrow_step(element: JsProxy, key: str) -> tuple[int, int] | None:
    """The (rows, columns) that an arrow key moves by. Forward is the way that the text runs."""
    if not key.startswith("Arrow"):
        return None
    forward = -1 if js.getComputedStyle(element).direction == "rtl" else 1
    steps = {"Up": (-1, 0), "Down": (1, 0), "Left": (0, -forward), "Right": (0, forward)}
    return steps[key.removeprefix("Arrow")]


def arrow(target: JsProxy, key: str) -> bool:
    """Moves within a `data-arrows` group, which is one tab stop. Says whether it took the key."""
    group = target.matches(CONTROLS) and target.closest("[data-arrows]")
    if not group:
        return False
    controls = js.Array.from_(group.querySelectorAll(CONTROLS))
    here, last = controls.indexOf(target), controls.length - 1
    if step := arrow_step(group, key):
        columns = int(group.dataset.arrows)
        there = here + step[0] * (columns if columns <= last else 1) + step[1]
    elif key in ("Home", "End"):
        there = 0 if key == "Home" else last
    else:
        return False
    if 0 <= there <= last:
        target.tabIndex, controls[there].tabIndex = -1, 0
        controls[there].focus()
        if group.getAttribute("role") == "radiogroup":
            controls[there].click()
    return True


@contextmanager
def kept(selector: str | None = None) -> Iterator[None]:
    """The focus goes to the selector. If a redraw takes its control away, it stays in that part."""
    part = js.document.activeElement.closest("[data-section]")
    yield
    if selector and (control := first_shown(selector)):
        control.focus(WITHOUT_SCROLLING)
        if control.closest(".card"):
            control.scrollIntoView(block="nearest")
    elif part and part.isConnected and js.document.activeElement == js.document.body:
        focus_part(part)


def first_shown(selector: str) -> Any:
    found = js.document.querySelectorAll(selector)
    return next((element for element in found if element.getClientRects().length), None)


def focus_part(part: JsProxy) -> None:
    part.tabIndex = -1
    part.focus(WITHOUT_SCROLLING)


def reveal_in_host(fixed: JsProxy) -> None:
    """Scrolls the page around our frame. A browser will not do that for a fixed element itself."""
    if js.parent == js.window:
        return
    box, root = fixed.getBoundingClientRect(), js.document.documentElement
    twin = js.document.body.appendChild(js.document.createElement("div"))
    twin.style.cssText = f"position:absolute;top:{js.scrollY + box.top}px;height:{box.height}px"
    root.style.scrollPadding = "0"  # or the frame itself would scroll as well
    twin.scrollIntoView(block="nearest")
    root.style.scrollPadding = ""
    twin.remove()
