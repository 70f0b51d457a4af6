"""What the student sees when the live model's download or its worker goes wrong."""

from tests.browser.driving import candidates, follow, press, problem, run, token_ids
from tests.browser.helpers import load_model, serving, settle
from tests.reference import run_of
from tests.tiny_model import write_tiny_model
from tpath_browser.app.link import fragment
from tpath_browser.build.assemble import Plan, build

FRANCE = run_of("The capital")
NO_CACHE = "Object.defineProperty(window, 'caches', {get() { throw new DOMException('denied') }})"
KILL_WORKER = "m => workers.at(-1).dispatchEvent(new ErrorEvent('error', {error: Error(m)}))"
NOTE_WORKERS = """window.workers = [];
window.Worker = class extends Worker { constructor(...a) { super(...a); workers.push(this) } };"""


def shard_requests(page):
    requests = []
    page.on("request", lambda request: "/model/" in request.url and requests.append(request.url))
    return requests


def wait_for_model(page, status):
    page.wait_for_selector(f"html[data-model={status}]", state="attached", timeout=120_000)


def test_a_bad_shard_is_named_and_a_retry_fetches_only_what_is_missing(site, new_page, gpt2_model):
    page, bad = new_page(site), site + gpt2_model.card.shards[-4].path
    page.add_init_script(NO_CACHE)
    page.route(bad, lambda route: route.fulfill(body=b"\0" * gpt2_model.card.shards[-4].size))
    requests = shard_requests(page)
    page.goto(f"{site}#{fragment(lang='ar', text=FRANCE['text'])}")
    settle(page)
    press(page, "load-model")
    assert "تالفاً" in problem(page)
    assert candidates(page) == {}

    page.unroute(bad)
    load_model(page)
    assert next(iter(candidates(page))) == FRANCE["top_ids"][0]
    assert sorted(requests) == sorted([bad, *(site + s.path for s in gpt2_model.card.shards)])


def test_cancelling_reloading_and_two_tabs(site, new_page, gpt2_model):
    page, held = new_page(site), site + gpt2_model.card.shards[4].path
    page.route(held, lambda route: None)
    page.goto(f"{site}#{fragment(lang='en', text=FRANCE['text'])}")
    for interrupt in (lambda: press(page, "cancel-model"), page.reload):
        settle(page)
        with page.expect_request(held):
            page.locator("[data-action=load-model]").first.click()
        page.click("[data-action=next-head]")  # the page stays usable
        interrupt()
        wait_for_model(page, "absent")
    assert page.get_attribute("#path", "data-head") == "3"

    page.unroute(held)
    other, requests = page.context.new_page(), shard_requests(page)
    other.goto(page.url)
    for tab in (page, other):
        settle(tab)
        tab.locator("[data-action=load-model]").first.click()
    for tab in (page, other):
        wait_for_model(tab, "ready")
        settle(tab)
        assert next(iter(candidates(tab))) == FRANCE["top_ids"][0]
    assert site + gpt2_model.card.shards[0].path not in requests


def test_a_dead_worker_and_a_change_of_model(new_page, tiny_folder, tmp_path):
    models = (str(tiny_folder), str(write_tiny_model(tmp_path / "other", layer_norm_epsilon=0.5)))
    with serving(build(Plan(models=models)).site) as site:
        page = new_page(site)
        page.add_init_script(NOTE_WORKERS)
        page.goto(f"{site}#{fragment(lang='en', text='ذهب الطالب')}")
        settle(page)
        load_model(page)
        first = candidates(page)

        for message, words in [("crashed", "stopped unexpectedly"), ("OOM", "out of memory")]:
            page.evaluate(KILL_WORKER, message)
            page.fill("#prompt", message)
            assert words in problem(page)
            run(page, message)
            assert (len(token_ids(page)), candidates(page)) == (len(message), {})
            load_model(page)
            assert candidates(page)

        follow(page, fragment(lang="en", text="ذهب الطالب"))
        page.click(".source button:has-text('other')")
        settle(page)
        assert (page.input_value("#prompt"), candidates(page)) == ("ذهب الطالب", {})
        load_model(page)
        assert candidates(page) not in (first, {})
        assert "compressed copy of other" in page.inner_text("#path .caption")
