"""The path on recorded examples and the course example: no model is downloaded here."""

from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import Route

from tests.browser.driving import (
    ARABIC,
    SENTENCE_IDS,
    candidates,
    follow,
    link_of,
    press,
    problem,
    run,
    token_ids,
)
from tests.browser.helpers import settle
from tests.hard_texts import HARD_TEXTS
from tests.reference import run_of
from tpath_browser.app.link import fragment
from tpath_browser.model.activations import STAGES

OVERLAPS = Path(__file__).with_name("overlaps.js").read_text("utf-8")


def traced(page):
    return set(
        page.eval_on_selector_all("#path [data-traced]", "all => all.map(e => +e.dataset.lane)")
    )


def test_the_opening_sentence_and_its_controls(visit):
    page = visit("lang=en")
    assert token_ids(page) == SENTENCE_IDS
    rows = page.locator("#path [data-candidate-id]").all_text_contents()
    assert rows[:2] == ["␣visualize54.6%", "␣create20.9%"]

    steps = page.evaluate("history.length")
    for value in ("0", "10", "1"):
        page.fill("#temperature", value)
    assert page.evaluate("history.length") == steps
    page.click(".filter button:has-text('top-p')")
    settle(page)
    assert page.get_attribute("#path", "data-kept") == "294"
    assert link_of(page) == {"lang": "en", "source": "model", "t": "1", "p": "0.9"}


def test_tracing_and_pinning(visit):
    page = visit("lang=en")
    page.hover("[data-token='3']")
    assert traced(page) == {3}
    assert page.locator("#path [data-traced][data-to='3']").count() == 3
    assert "␣em draws" in page.inner_text("#path .sentence")
    page.mouse.move(0, 0)
    assert traced(page) == {6}

    page.focus("[data-token='6']")
    page.keyboard.press("ArrowUp")
    assert traced(page) == {5}
    page.keyboard.press("Enter")
    settle(page)
    assert next(iter(candidates(page))) == run_of("Data")["best_id_at_each_position"][4]
    assert page.evaluate("document.activeElement.dataset.token") == link_of(page)["token"] == "5"


def test_stepping_expanding_and_going_back(visit):
    page = visit("lang=en&block=4&head=1")
    press(page, "next-block")
    press(page, "previous-head")
    assert [page.get_attribute("#path", f"data-{axis}") for axis in ("block", "head")] == [
        "5",
        "12",
    ]
    assert float(page.get_attribute("[data-from='5'][data-to='6']", "data-weight")) > 0.999
    page.go_back()
    page.wait_for_selector("#path[data-block='5'][data-head='1']")
    page.go_forward()
    page.wait_for_selector("#path[data-head='12']")

    for stage in STAGES:
        page.click(f"[data-stage={stage}] [data-action=expand]")
        settle(page)
        assert page.locator(f"[data-stage={stage}] .detail [data-provenance]").count()
        for other in STAGES:
            box = page.locator(f"[data-stage={other}]").bounding_box()
            assert 0 <= box["x"] < box["x"] + box["width"] <= 1440
    page.keyboard.press("Escape")
    settle(page)
    assert "open" not in link_of(page)


def test_every_cell_of_a_matrix_can_be_read(visit):
    page = visit("lang=en&open=attention&block=12&head=9")
    page.locator("#path [data-cells^=weight]").focus()
    for key in ["ArrowDown"] * 9 + ["ArrowRight"]:
        page.keyboard.press(key)
    assert page.inner_text("#cell-reading") == "query ␣to, key ␣visualization: 7.9%"
    page.keyboard.press("Enter")
    settle(page)
    assert link_of(page)["value"] == "weight.6.2.12.9"


def test_without_the_model_a_drawn_token_is_shown_and_the_model_offered(visit):
    page = visit("lang=en&k=1")
    press(page, "generate")
    assert page.inner_text(".added-tokens .waiting") == "␣visualize"
    assert "168 MB" in page.inner_text(".needs [data-action=load-model]")
    assert token_ids(page) == SENTENCE_IDS
    press(page, "undo")
    assert "added" not in link_of(page)

    run(page, "A sentence of my own")
    assert (len(token_ids(page)), candidates(page)) == (5, {})
    assert page.is_visible(".needs [data-action=load-model]")


def test_the_language_switch_keeps_the_view_and_the_draft(visit):
    page = visit(fragment(lang="en", text=ARABIC, block=3, head=7, t=2))
    before = candidates(page)
    page.fill("#prompt", "half a thought")
    press(page, "language")
    assert [page.get_attribute("html", name) for name in ("lang", "dir")] == ["ar", "rtl"]
    assert (candidates(page), page.input_value("#prompt")) == (before, "half a thought")
    assert link_of(page).items() >= {"lang": "ar", "block": "3", "head": "7"}.items()


@pytest.mark.parametrize(("width", "height"), [(1440, 900), (1280, 720), (1024, 768), (360, 740)])
def test_arabic_groups_into_five_words_and_nothing_overlaps(visit, width, height):
    page = visit(fragment(lang="ar", text=ARABIC), width=width, height=height)
    assert (len(token_ids(page)), page.locator("[data-token]").count()) == (33, 5)
    assert page.evaluate(OVERLAPS) == []
    page.click("[data-set='word=4']")
    settle(page)
    assert page.locator("[data-token]").count() == 14
    assert page.evaluate(OVERLAPS) == []
    assert "\ufffd" not in page.inner_text("body")
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_what_is_done_before_python_starts_is_kept(site, new_page):
    page, held = new_page(site), []
    page.route("**/*.wasm*", lambda route: held.append(route))
    page.goto(site + "#lang=en&head=3")
    assert page.get_attribute("html", "data-state") == "static"
    assert page.locator("[data-candidate-id]").first.text_content() == "␣visualize54.6%"
    page.click("[data-action=next-block]")
    page.fill("#temperature", "2")
    page.fill("#prompt", "I think the keys to the old cabinet are")
    page.press("#prompt", "Enter")
    held[0].continue_()
    settle(page)
    assert token_ids(page) == run_of("I think")["ids"]
    assert link_of(page).items() >= {"block": "2", "head": "3", "t": "2"}.items()


def test_a_refused_prompt_keeps_its_text_and_the_last_view(visit):
    page = visit("lang=en")
    for text, words in [
        ("", "empty"),
        ("a" + " a" * 256, "257, and the limit is 256"),
        ("word " * 200_000, "1,000,000, and the limit is 10,000"),
    ]:
        run(page, text)
        assert words in problem(page)
        assert (page.input_value("#prompt"), token_ids(page)) == (text, SENTENCE_IDS)
    page.evaluate("document.querySelector('#prompt').value = 'a\\ud83d'")
    page.dispatch_event("#prompt", "input")
    page.press("#prompt", "Enter")
    assert "U+D83D" in problem(page)
    run(page, "Hi")
    assert page.locator(".problems [role=alert]").count() == 0


def test_any_text_stays_text_in_the_page_and_the_link(visit, tokenizer):
    page = visit("lang=ar")
    for text in HARD_TEXTS:
        follow(page, fragment(lang="ar", text=text))
        press(page, "next-head")
        assert token_ids(page) == tokenizer.encode(text)
        assert link_of(page)["text"] == text
        assert page.locator("#path :is(script, [data-token] b, img[src=x])").count() == 0


def test_enter_in_an_input_method_does_not_run_the_text(visit):
    page = visit("lang=en")
    page.fill("#prompt", "")
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "ni", "selectionStart": 2, "selectionEnd": 2})
    page.dispatch_event("#prompt", "keydown", {"key": "Enter", "isComposing": True})
    assert token_ids(page) == SENTENCE_IDS
    keyboard.send("Input.insertText", {"text": "你好"})
    page.press("#prompt", "Enter")
    settle(page)
    assert link_of(page)["text"] == "你好"


def test_a_bad_link_is_used_as_far_as_it_goes(visit):
    page = visit("lang=AR&source=model&block=99&head=٣&t=0,7&colour=<b>&text=%D8%&added=99999")
    assert page.get_attribute("#path", "data-head") == "3"
    assert page.input_value("#temperature") == "0.7"
    for part in ("block=99", "colour=<b>", "text=%D8%", "added=99999"):
        assert part in problem(page)


@pytest.mark.parametrize("fault", [Route.abort, partial(Route.fulfill, body="damaged")])
def test_an_example_that_does_not_arrive_can_be_asked_for_again(site, new_page, fault):
    page = new_page(site, expected=("Failed to load resource",))
    page.goto(site + "#lang=ar")
    settle(page)
    page.route("**/trace.bin", lambda route: fault(route))
    page.select_option(".examples select", index=3)
    settle(page)
    assert "trace.bin" in problem(page)
    assert candidates(page) == {}
    page.unroute("**/trace.bin")
    press(page, "retry")
    assert next(iter(candidates(page))) == run_of("List")["top_ids"][0]
