"""When a part is shown alone, a link out of it shows the other part instead, with a way back."""

from dataclasses import replace

import js
from pyodide.ffi import JsProxy

from tpath_browser.browser.app import App
from tpath_browser.views.teach.share import view_address

_came_from: list[str] = []


def follow(app: App) -> None:
    state = app.state
    wanted = "path" if state.tour or state.journey else state.section
    if state.embed and wanted and not _holds(state.embed, wanted):
        earlier = _came_from.index(wanted) if wanted in _came_from else None
        _came_from[:] = [*_came_from, state.embed][:earlier]
        _show(app, wanted)
    js.document.querySelector(".embed-back").hidden = not _came_from
    js.document.querySelector(".whole-page").href = view_address(
        js.location.href, replace(app.state, section=app.state.section or app.state.embed)
    )


def back(app: App, _button: JsProxy) -> None:
    part = _came_from.pop()
    app.update(replace(app.state, embed=part, section=part, tour=None, journey=None))


def _holds(outer: str, inner: str) -> bool:
    inside = f"[data-section={outer}] [data-section={inner}]"
    return outer == inner or bool(js.document.querySelector(inside))


def _show(app: App, name: str) -> None:
    app.update(replace(app.state, embed=name, section=name), push=False)
    js.scrollTo(0, 0)
    part = js.document.querySelector(f"[data-section={name}]")
    part.tabIndex = -1
    part.focus(preventScroll=True)
