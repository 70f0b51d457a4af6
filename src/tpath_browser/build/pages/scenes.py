"""Scenes outside the browser, from the page's own sources. Here nothing has to be waited for."""

from collections.abc import Coroutine, Mapping
from typing import Any, TypeVar

from tpath_browser.app.events import Opened, make_program
from tpath_browser.app.prompt import request_for
from tpath_browser.app.run_loader import whole_run
from tpath_browser.app.state import State
from tpath_browser.app.update import update
from tpath_browser.build.files import Content, read
from tpath_browser.build.pages.strings import build_language
from tpath_browser.features.registry import FEATURES
from tpath_browser.model.weights import Arrays
from tpath_browser.sources.engine import InPage
from tpath_browser.sources.library import Library, open_library
from tpath_browser.sources.manifest import Edition
from tpath_browser.sources.source import Want
from tpath_browser.sources.wire.packing import decompress
from tpath_browser.ui.scene import Scene

Result = TypeVar("Result")


def finish(work: Coroutine[Any, Any, Result]) -> Result:
    """Runs a coroutine that never really waits, with no event loop."""
    try:
        while True:
            work.send(None)
    except StopIteration as stop:
        return stop.value


class ReadyScene(Scene):
    def wait_for(self, want: Want) -> None:
        if not want.known:
            finish(want.get())


def built_library(edition: Edition, files: Mapping[str, Content]) -> Library:
    async def read_arrays(path: str) -> Arrays:
        return decompress(read(files[path]))

    return finish(open_library(edition, read_arrays, lambda card: InPage(card, read_arrays)))


def ready_scene(state: State, library: Library) -> Scene:
    """The scene that the page comes to, once all that it asks for has arrived."""
    model = library.model(state.model)
    if state.live == "loading":
        finish(model.live.backend.load(lambda _: None))
        state |= {State.live: "ready"}
    run = finish(whole_run(request_for(state, model)))
    return ReadyScene(state, run, library, build_language(state.lang))


def linked_state(link: str, library: Library, lang: str) -> State:
    return update(State(), Opened(link), make_program(library, FEATURES, lang))
