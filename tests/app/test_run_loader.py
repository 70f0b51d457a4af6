"""The loader under asyncio, with the page's own sources and a network that a test controls."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from tests.app.happenings import ARRIVED
from tpath_browser.analysis.queries import Lens
from tpath_browser.app.link import fragment
from tpath_browser.app.prompt import request_for
from tpath_browser.app.run_loader import RunLoader
from tpath_browser.model.edits import zeroing
from tpath_browser.model.passes import forward
from tpath_browser.sources import engine
from tpath_browser.sources.errors import SourceError
from tpath_browser.sources.library import open_library
from tpath_browser.sources.wire.packing import decompress


class Page:
    def __init__(self, edition, files, weights):
        self._files, self._loop = files, asyncio.new_event_loop()
        self.read, self.slow, self.broken = [], {}, None
        self.shown, self.failures, self.passes = [], [], []
        backend = engine.InPage(edition.models[0], self._read)
        backend.engine, run = engine.Engine(weights), backend.forward
        backend.forward = lambda *request: self.passes.append(request[:2]) or run(*request)
        self.model = self.wait(open_library(edition, self._read, lambda _: backend)).model(None)
        self.loader = RunLoader(self._loop.create_task, self._draw, self.failures.append)

    async def _read(self, path):
        self.read.append(path)
        if gate := self.slow.get(path.rpartition("/")[0]):
            await gate.wait()
        if self.broken:
            raise self.broken
        return decompress(self._files[path].read_bytes())

    def _draw(self):
        self.shown.append(self.loader.run)

    def wait(self, work):
        """In another thread, since Playwright's loop may hold this one for the whole session."""
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(self._loop.run_until_complete, work).result()

    def turns(self, count=50):
        for _ in range(count):
            self.wait(asyncio.sleep(0))

    def follow(self, state):
        self.loader.follow(state, self.model)
        return request_for(state, self.model)

    def settle(self):
        self.wait(self.loader.settled())
        self.turns(1)
        return self.loader.run

    def close(self):
        self._loop.close()


@pytest.fixture
def page(edition, files, tiny_weights, monkeypatch):
    monkeypatch.setattr(engine, "BUSY_SECONDS", -1)  # so that events get in after every block
    page = Page(edition, files, tiny_weights)
    yield page
    page.close()


def assert_is_the_run_of(run, ids, weights, off=frozenset()):
    assert (run.ids, run.off) == (ids, off)
    expected = forward(weights, ids, zeroing(off)).stream
    np.testing.assert_allclose(run.trace.stream, expected, atol=1e-3)


def test_the_tokens_are_there_at_once_and_the_numbers_follow(page, play):
    request = page.follow(play(""))
    assert (page.loader.run.ids, page.loader.run.complete) == (request.ids, False)
    assert page.loader.busy
    assert page.settle().complete
    assert (page.shown, page.loader.busy) == ([page.loader.run], False)


def test_a_slow_recording_never_replaces_a_newer_one(page, play, edition):
    page.slow[edition.models[0].recordings[0].folder] = gate = asyncio.Event()
    page.follow(play(""))
    page.turns()
    newer = page.follow(play(fragment(text=edition.models[0].examples[1])))
    page.settle()
    gate.set()
    page.turns()
    assert [(run.ids, run.complete) for run in page.shown] == [(newer.ids, True)]
    assert page.loader.run is page.shown[0]


@pytest.mark.parametrize("turns", range(6))
def test_a_newer_prompt_wins_at_any_block(turns, page, play, tiny_weights):
    page.follow(play("text=abcdef", ARRIVED))
    page.turns(turns)
    page.shown.clear()
    newer = page.follow(play("text=abcxy", ARRIVED))
    assert page.loader.run.ids == newer.ids
    assert_is_the_run_of(page.settle(), newer.ids, tiny_weights)
    assert {run.ids for run in page.shown} == {newer.ids}


def test_a_change_of_view_runs_nothing_again(page, play):
    page.follow(state := play("text=abc", ARRIVED))
    run = page.settle()
    page.follow(play(state, "block=2&t=2&token=1"))
    assert (page.settle(), len(page.passes)) == (run, 1)


def test_the_prompt_stays_on_show_while_an_added_token_runs(page, play):
    page.follow(state := play("text=abc", ARRIVED))
    before = page.settle()
    page.follow(play(state, "added=7"))
    assert page.loader.run is before
    assert page.settle().ids == (*before.ids, 7)


def test_an_experiment_has_the_intact_run_beside_it_and_comes_back_to_it(page, play, tiny_weights):
    page.follow(state := play("text=abc", ARRIVED))
    intact = page.settle()
    page.follow(altered := play(state, "off=h1.1,m2"))
    assert_is_the_run_of(page.settle(), intact.ids, tiny_weights, altered.off)
    assert page.loader.run.intact is intact
    page.follow(state)
    assert (page.settle(), intact.intact, len(page.passes)) == (intact, None, 2)


def test_what_was_run_ahead_is_not_run_again(page, play):
    page.follow(play("text=abc", ARRIVED))
    before, likely = page.settle(), play("text=xyz", ARRIVED)
    page.loader.look_ahead(request_for(likely, page.model))
    page.turns()
    assert page.shown == [before]
    request = page.follow(likely)
    assert (page.settle().ids, len(page.passes)) == (request.ids, 2)


def test_a_token_that_is_half_run_ahead_is_not_begun_again(page, play, tiny_weights):
    page.follow(play("text=abc", ARRIVED))
    page.settle()
    likely = play("text=abc&added=5", ARRIVED)
    page.loader.look_ahead(request_for(likely, page.model))
    page.turns(1)
    request = page.follow(likely)
    assert_is_the_run_of(page.settle(), request.ids, tiny_weights)
    assert len(page.passes) == 2


@pytest.mark.parametrize(
    ("error", "cause"), [(SourceError("file", "trace.bin"), "file"), (MemoryError(), "memory")]
)
def test_a_failed_run_is_reported_once_and_waits_for_a_retry(error, cause, page, play):
    page.broken, state = error, play("")
    page.follow(state)
    page.settle()
    page.broken = None
    page.follow(state)
    assert not page.settle().complete
    page.loader.retry()
    page.follow(state)
    assert page.settle().complete
    assert [failure.cause for failure in page.failures] == [cause]


def test_a_panels_failed_file_is_fetched_again_only_on_a_retry(page, play):
    page.follow(play(""))
    want, page.broken = page.settle().asked(Lens(0)), SourceError("file")
    page.read.clear()
    for _ in range(3):
        page.loader.get(want)
        page.settle()
    assert (len(page.read), len(page.failures), want.known) == (1, 1, False)
    page.broken = None
    page.loader.retry()
    page.loader.get(want)
    page.settle()
    assert want.known
