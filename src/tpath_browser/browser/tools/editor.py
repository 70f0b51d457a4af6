"""The keys of the console's code box."""

import re
import textwrap
from itertools import pairwise

import js
from pyodide.ffi import JsProxy

from tpath_browser.browser.text_units import dom_length

INDENT = " " * 4


def take_key(box: JsProxy, event: JsProxy) -> bool:
    """Says whether it took the key."""
    if event.key == "Escape":  # Tab stays in the box, so this is the way out
        js.document.getElementById("console-run").focus()
    elif event.key == "Enter":
        line = _parts(box)[0].rpartition("\n")[2]
        depth = len(line) - len(line.lstrip(" "))
        _type("\n" + " " * depth + INDENT * line.rstrip().endswith(":"))
    elif event.key == "Tab" and box.selectionStart == box.selectionEnd and not event.shiftKey:
        _type(INDENT)
    elif event.key == "Tab":
        _shift_lines(box, outward=event.shiftKey)
    else:
        return False
    return True


def _parts(box: JsProxy) -> list[str]:
    """What is before the selection, in it, and after it."""
    data = box.value.encode("utf-16-le", "surrogatepass")
    cuts = pairwise((0, 2 * box.selectionStart, 2 * box.selectionEnd, len(data)))
    return [data[start:stop].decode("utf-16-le", "surrogatepass") for start, stop in cuts]


def _shift_lines(box: JsProxy, *, outward: bool) -> None:
    before, selected, after = _parts(box)
    lead = before.rpartition("\n")[2]
    whole = selected[:-1] if selected.endswith("\n") else selected + after.partition("\n")[0]
    lines, start = lead + whole, box.selectionStart - dom_length(lead)
    shifted = re.sub("(?m)^ {1,4}", "", lines) if outward else textwrap.indent(lines, INDENT)
    if shifted != lines:
        box.setSelectionRange(start, start + dom_length(lines))
        _type(shifted)
        if selected:
            box.setSelectionRange(start, start + dom_length(shifted))


def _type(text: str) -> None:
    js.document.execCommand("insertText", False, text)  # unlike setting the value, it can be undone
