"""Starts the page: takes over the screen that the build drew, and what the student did to it."""

import asyncio
import gc
from dataclasses import replace

import js

from tpath_browser.app.state import opening
from tpath_browser.browser import inside, teaching
from tpath_browser.browser.app import App
from tpath_browser.browser.events import Events
from tpath_browser.browser.host import iframe, lms
from tpath_browser.browser.host.files import fetch_arrays
from tpath_browser.sources.manifest import Edition, ModelCard
from tpath_browser.sources.recorded import Model


async def start() -> None:
    edition = Edition.from_json(js.tpath.edition)
    models = await asyncio.gather(*map(_fetch_model, edition.models))
    by_key = {model.card.key: model for model in models}
    app = App(edition, by_key, lms.connect(), opening(js.document.documentElement.lang))

    resumed, progress = app.lms.saved() if app.lms else ("", "")
    app.state = replace(app.state, progress=progress)
    await app.prepare(app.address_bar.read() or resumed)

    # Drawing resets the controls, so what was entered in them is read first.
    early = list(js.tpath.takeEarlyEvents())
    inputs = {n: event.target for n, event in enumerate(early) if event.type == "input"}
    typed = {n: field.value for n, field in inputs.items() if field.hasAttribute("data-key")}
    draft = app.box.text if any(field.id == "prompt" for field in inputs.values()) else None

    app.open_link(app.address_bar.read() or resumed)
    teaching.attach(app)
    inside.attach(app)
    if draft is not None:
        app.box.put(draft, edited=True)
    events = Events(app)
    events.listen()
    events.replay(early, typed)
    iframe.report_height()
    gc.freeze()  # what start-up made stays for good, so no collection need pause to look at it


async def _fetch_model(card: ModelCard) -> Model:
    return Model(
        card, *await asyncio.gather(fetch_arrays(card.tokenizer), fetch_arrays(card.head_scores))
    )
