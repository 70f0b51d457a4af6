"""What each `data-action` does."""

from collections.abc import Callable
from dataclasses import replace

from pyodide.ffi import JsProxy

from tpath_browser.app.state import step, with_added, with_language
from tpath_browser.browser.app import App


def _step_block(app: App, by: int) -> None:
    app.update(replace(app.state, block=step(app.state.block, by, app.supply.run.config.blocks)))


def _step_head(app: App, by: int) -> None:
    app.update(replace(app.state, head=step(app.state.head, by, app.supply.run.config.heads)))


def _expand(app: App, element: JsProxy) -> None:
    stage = element.closest("[data-stage]").dataset.stage
    app.update(replace(app.state, open=None if app.state.open == stage else stage))


ACTIONS: dict[str, Callable[[App, JsProxy], None]] = {
    "run": lambda app, _: app.run_prompt(),
    "generate": lambda app, _: app.spawn(app.generation.add_token()),
    "undo": lambda app, _: app.update(with_added(app.state, app.state.added[:-1])),
    "load-model": lambda app, _: app.loader.load(),
    "cancel-model": lambda app, _: app.loader.cancel(),
    "next-block": lambda app, _: _step_block(app, 1),
    "previous-block": lambda app, _: _step_block(app, -1),
    "next-head": lambda app, _: _step_head(app, 1),
    "previous-head": lambda app, _: _step_head(app, -1),
    "expand": _expand,
    "language": lambda app, element: app.update(with_language(app.state, element.value)),
    # Any update clears the problems, and asks again for what did not arrive.
    "dismiss": lambda app, _: app.update(app.state, push=False),
    "retry": lambda app, _: app.update(app.state, push=False),
}
