"""What the student sees when the live model's download or its worker goes wrong."""

import re
from collections import Counter
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    assert_guesses_are_of,
    candidates,
    choose_source,
    follow,
    press,
    problem,
    run,
    token_ids,
)
from tests.browser.helpers import load_model, serving, settle
from tests.conftest import read_weights
from tests.tiny_model import write_tiny_model
from tpath_browser.app.link import fragment
from tpath_browser.build.assemble import Plan, build
from tpath_browser.build.models import shards
from tpath_browser.build.models.prepare import prepare_model
from tpath_browser.model.weights import Weights

TEXT = "ذهب الطالب"
NO_CACHE = "Object.defineProperty(window, 'caches', {get() { throw new DOMException('denied') }})"
KILL_WORKER = "m => workers.at(-1).dispatchEvent(new ErrorEvent('error', {error: Error(m)}))"
NOTE_WORKERS = """window.workers = [];
window.Worker = class extends Worker { constructor(...a) { super(...a); workers.push(this) } };"""


class Edition(NamedTuple):
    site: str
    shards: list[str]  # the first model's addresses, in order
    weights: Weights


@pytest.fixture(scope="module")
def edition(tiny_folder, tmp_path_factory):
    """A tiny model that comes in many shards, as a large one does, and a second model."""
    folder = str(
        write_tiny_model(tmp_path_factory.mktemp("models") / "cut", layer_norm_epsilon=0.25)
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shards, "SHARD_BYTES", 10_000)
        paths = list(prepare_model(folder, None, live=True, most_in_page=0).shards)
    assert len(paths) > 6
    with serving(build(Plan(models=(folder, str(tiny_folder)), most_in_page=0)).site) as site:
        yield Edition(site, [site + path for path in paths], read_weights(folder))


def shard_requests(page):
    requests = []
    page.on("request", lambda request: "/model/" in request.url and requests.append(request.url))
    return requests


def wait_for_model(page, status):
    page.wait_for_selector(f"html[data-model={status}]", state="attached", timeout=120_000)


def double_click_where_cancel_comes(load):
    """Both halves bear one time and place, however slow the machine and wherever Cancel is."""
    load.evaluate("""load => {
      const {x: clientX, y: clientY} = load.getBoundingClientRect();
      const notice = load.closest(".needs");
      const [first, second] = [1, 2].map(detail =>
        new MouseEvent("click", {bubbles: true, detail, clientX, clientY}));
      load.dispatchEvent(first);
      notice.querySelector("[data-action=cancel-model]").dispatchEvent(second);
    }""")


def test_a_bad_shard_is_named_and_a_retry_fetches_only_what_is_missing(new_page, edition):
    page, bad = new_page(edition.site), edition.shards[-4]
    page.add_init_script(NO_CACHE)
    page.route(bad, lambda route: route.fulfill(body=route.fetch().body()[::-1]))
    requests = shard_requests(page)
    page.goto(f"{edition.site}#{fragment(lang='ar', text=TEXT)}")
    settle(page)
    press(page, "load-model")
    assert "تالفاً" in problem(page)
    assert candidates(page) == {}

    page.unroute(bad)
    load_model(page)
    assert_guesses_are_of(edition.weights, page)
    assert Counter(requests) == Counter([bad, *edition.shards])


def test_a_double_click_cancelling_reloading_and_two_tabs(new_page, edition):
    page, held = new_page(edition.site), edition.shards[4]
    offer = page.locator(".needs [data-action=load-model]")
    page.route(held, lambda route: None)
    page.goto(f"{edition.site}#{fragment(lang='en', text=TEXT, head=1)}")
    settle(page)
    with page.expect_request(held):
        double_click_where_cancel_comes(offer)
    assert page.get_attribute("html", "data-model") == "loading"
    page.click("[data-action=next-head]")  # the page stays usable
    press(page, "cancel-model")
    assert page.get_attribute("html", "data-model") == "absent"

    page.click("[data-action=next-head]")
    with page.expect_request(held):
        offer.click()
    expect(page).to_have_url(re.compile("head=3"))
    page.reload()
    settle(page)
    assert page.get_attribute("#path", "data-head") == "3"
    expect(offer).to_contain_text("MB")

    page.unroute(held)
    other, requests = page.context.new_page(), shard_requests(page)
    other.goto(page.url)
    settle(other)
    for tab in (page, other):
        tab.locator("[data-action=load-model]").first.click()
    for tab in (page, other):
        wait_for_model(tab, "ready")
        settle(tab)
        assert_guesses_are_of(edition.weights, tab)
    assert edition.shards[0] not in requests

    other.close()
    page.reload()
    settle(page)
    expect(offer).to_contain_text("already on this device")


def test_a_dead_worker_and_a_change_of_model(new_page, edition, tiny_weights):
    page = new_page(edition.site)
    page.add_init_script(NOTE_WORKERS)
    page.goto(f"{edition.site}#{fragment(lang='en', text=TEXT)}")
    settle(page)
    load_model(page)
    for message, words in [("crashed", "stopped unexpectedly"), ("OOM", "out of memory")]:
        page.evaluate(KILL_WORKER, message)
        page.fill("#prompt", message)
        assert words in problem(page)
        run(page, message)
        assert (len(token_ids(page)), candidates(page)) == (len(message), {})
        load_model(page)
        assert_guesses_are_of(edition.weights, page)

    follow(page, fragment(lang="en", text=TEXT))
    choose_source(page, "tiny")
    assert (page.input_value("#prompt"), candidates(page)) == (TEXT, {})
    load_model(page)
    assert_guesses_are_of(tiny_weights, page)
    assert "compressed copy of tiny" in page.inner_text("#path .sources")
