"""What each `data-action` does."""

import asyncio
import random
from collections.abc import Callable
from dataclasses import replace

from pyodide.ffi import JsProxy

from tpath_browser.browser.app import App
from tpath_browser.compute.questions import Logits
from tpath_browser.compute.sampling import dice, draw
from tpath_browser.prompt import token_limit
from tpath_browser.state import Problem, step, with_added, with_language, with_prompt
from tpath_browser.views.scene import NotYet

_generating = asyncio.Lock()  # quick presses each add a token, in turn


def run_prompt(app: App) -> None:
    state = app.state
    if app.box.edited:
        state = with_prompt(state, "model", app.box.text)
    else:
        state = with_prompt(state, state.source, state.text)
    app.update(state, retype=True)


async def generate(app: App) -> None:
    """Draws the next token from the last position, whichever token is pinned."""
    async with _generating:
        if app.box.edited:
            run_prompt(app)
            if app.box.edited:  # it was refused
                return
        await app.supply.running()
        run = app.supply.run
        if not run.complete:
            return  # the page already says what is missing
        if not run.knows(last := Logits(len(run.ids) - 1)):
            app.supply.ask(run, last)
            await app.supply.settled()
        _add_drawn_token(app)


def _add_drawn_token(app: App) -> None:
    scene, state = app.scene(), app.state
    position, limit = len(scene.run.ids) - 1, token_limit(scene.card)
    if position + 1 >= limit:
        app.update(replace(state, problems=(Problem("full", limit=limit),)))
        return
    try:
        shares = scene.distribution(position)
    except NotYet:
        return
    seed = random.getrandbits(32) if state.seed is None else state.seed
    (rank,) = draw(shares, dice(seed, position))
    # A drawn token that could not be run is drawn again, not followed by another.
    earlier = state.added[: len(state.added) - len(scene.pending)]
    app.update(with_added(state, (*earlier, int(shares.ranking.ids[rank]))))


def _step_block(app: App, by: int) -> None:
    app.update(replace(app.state, block=step(app.state.block, by, app.supply.run.config.blocks)))


def _step_head(app: App, by: int) -> None:
    app.update(replace(app.state, head=step(app.state.head, by, app.supply.run.config.heads)))


def _expand(app: App, element: JsProxy) -> None:
    stage = element.closest("[data-stage]").dataset.stage
    app.update(replace(app.state, open=None if app.state.open == stage else stage))


ACTIONS: dict[str, Callable[[App, JsProxy], None]] = {
    "run": lambda app, _: run_prompt(app),
    "generate": lambda app, _: app.spawn(generate(app)),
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
