"""Starts the page: takes over the screen that the build drew, and what the student did to it."""

import gc

import js

from tpath_browser.app.events import Opened, make_program
from tpath_browser.app.state import State
from tpath_browser.browser.app import App
from tpath_browser.browser.events import Events
from tpath_browser.browser.generation import Generation
from tpath_browser.browser.host import iframe, typed_work
from tpath_browser.browser.host.files import fetch_arrays
from tpath_browser.browser.host.keeper import Keeper
from tpath_browser.browser.loading import Loader
from tpath_browser.browser.place import Place
from tpath_browser.browser.tools import printing, theme
from tpath_browser.browser.tools.dock import Dock
from tpath_browser.browser.tools.drawer import Drawer
from tpath_browser.browser.workers.live import InWorker
from tpath_browser.features.registry import FEATURES
from tpath_browser.sources.library import open_library
from tpath_browser.sources.manifest import Edition


async def start() -> None:
    edition = Edition.from_json(js.tpath.edition)
    library = await open_library(
        edition, fetch_arrays, lambda card: InWorker(card, edition.model_url)
    )
    app = App(make_program(library, FEATURES, js.tpath.language), State())
    keeper = Keeper(app)
    app.address_bar.opening_link = keeper.resumed_link
    await app.prepare(app.address_bar.read())

    # Drawing resets the controls, so what was entered in them is read first.
    early = list(js.tpath.takeEarlyEvents())
    typed = {n: event.target.value for n, event in enumerate(early) if event.type == "input"}

    loader = Loader(app)
    events = Events(app, Generation(app, loader))
    Place(app)
    Dock(app)
    Drawer(app)
    theme.attach(app)
    printing.attach(app)
    app.dispatch(Opened(app.address_bar.read()))
    if keeper.student is not None:
        typed_work.keep(app, keeper.student)
    iframe.attach(app)
    events.listen()
    events.replay(early, typed)
    app.spawn(loader.look_in_cache())
    gc.freeze()  # what start-up made stays for good, so no collection need pause to look at it
