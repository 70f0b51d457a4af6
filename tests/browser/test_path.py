"""The path on recorded examples and the small Arabic model: no large model is downloaded here."""

from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import Route, expect

from tests.browser.driving import (
    ARABIC,
    SENTENCE_IDS,
    added_ids,
    candidates,
    choose_source,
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


def test_the_opening_sentence_and_its_controls(shared):
    page = shared("lang=en")
    assert token_ids(page) == SENTENCE_IDS
    rows = page.locator("#path [data-candidate-id]")
    assert rows.locator("th").all_text_contents()[:2] == ["␣visualize", "␣create"]
    assert rows.locator(".chance").all_text_contents()[:2] == ["54.6%", "20.9%"]
    assert (rows.count(), page.inner_text("#path .others th")) == (5, "50,252 other tokens")

    step = page.evaluate("navigation.currentEntry.key")
    for value in ("0", "10", "1"):
        page.fill("#temperature", value)
    settle(page)
    assert page.evaluate("navigation.currentEntry.key") == step
    page.click(".filter button:has-text('top-p')")
    settle(page)
    assert page.get_attribute("#path", "data-kept") == "294"
    assert link_of(page) == {"lang": "en", "source": "model", "t": "1", "p": "0.9"}


def test_tracing_and_pinning(shared):
    page = shared("lang=en")
    page.hover("[data-token='3']")
    assert traced(page) == {3}
    assert page.locator("#path [data-traced][data-to='3']").count() == 3
    assert "attention of ␣em goes" in page.inner_text("#path .sentence")
    page.mouse.move(0, 0)
    assert traced(page) == {6}

    page.focus("[data-token='6']")
    page.keyboard.press("ArrowUp")
    assert traced(page) == {5}
    page.keyboard.press("Enter")
    settle(page)
    assert next(iter(candidates(page))) == run_of("Data")["best_id_at_each_position"][4]
    assert page.evaluate("document.activeElement.dataset.token") == link_of(page)["token"] == "5"


def test_stepping_expanding_and_going_back(shared):
    page = shared("lang=en&block=4&head=1")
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


def test_every_cell_of_a_matrix_can_be_read(shared):
    page = shared("lang=en&open=attention&block=12&head=9")
    page.locator("#path [data-cells^=weight]").focus()
    for key in ["ArrowDown"] * 9 + ["ArrowRight"]:
        page.keyboard.press(key)
    assert page.inner_text("#cell-reading") == "query ␣to, key ␣visualization: 7.9%"
    page.keyboard.press("Enter")
    settle(page)
    assert link_of(page)["value"] == "weight.6.2.12.9"


@pytest.mark.parametrize("action", ["generate", "write-on"])
def test_without_the_model_one_token_is_drawn_and_the_model_offered(shared, action):
    page = shared("lang=en&k=1")
    press(page, action)
    assert page.locator(".generated .waiting").all_text_contents() == [" visualize"]
    assert page.inner_text("[data-action=write-on]") == "Write on"
    assert "168 MB" in page.inner_text(".needs [data-action=load-model]")
    assert token_ids(page) == SENTENCE_IDS
    press(page, "undo")
    assert "added" not in link_of(page)

    run(page, "A sentence of my own")
    assert (len(token_ids(page)), candidates(page)) == (5, {})
    assert page.is_visible(".needs [data-action=load-model]")


def test_arabic_opens_its_own_model_which_runs_any_text_unasked(shared):
    page = shared("lang=ar")
    run(page, "ذهب الولد إلى")
    typed, guesses = token_ids(page), candidates(page)
    assert (link_of(page)["model"], len(guesses)) == ("arabic", 5)
    assert not page.locator("[data-action=load-model]").count()
    press(page, "generate")
    (added,) = added_ids(page)
    assert added in guesses
    assert token_ids(page) == [*typed, added]


def test_the_text_goes_along_from_source_to_source(shared, tokenizer):
    page, text = shared("lang=en"), "ذهب الولد إلى"
    run(page, text)
    assert "hardly knows Arabic" in page.inner_text("main")
    choose_source(page, "Small Arabic")
    assert (page.input_value("#prompt"), len(candidates(page))) == (text, 5)
    choose_source(page, "Course example")
    assert page.input_value("#prompt") != text
    choose_source(page, "GPT-2")
    assert (token_ids(page), candidates(page)) == (tokenizer.encode(text), {})
    expect(page.locator("#sources")).to_be_hidden()


def test_a_link_stops_write_on(shared):
    page = shared("lang=ar")
    page.evaluate(
        """link => {
          document.querySelector("[data-action=write-on]").click();
          location.hash = link;
        }""",
        fragment(lang="ar", model="arabic", text="ذهب الولد"),
    )
    expect(page.locator("#prompt")).to_have_value("ذهب الولد")
    settle(page)
    assert added_ids(page) == []


def test_back_stops_a_playing_journey(shared):
    page = shared("lang=en")
    press(page, "start-journey")
    page.go_back()
    expect(page.locator(".dock")).to_be_hidden()
    follow(page, "lang=en&journey=2")
    paused = page.inner_text(".dock .play")
    press(page, "play-journey")
    assert (paused.strip(), page.inner_text(".dock .play").strip()) == ("Play", "Pause")


def test_the_language_switch_keeps_the_view_and_the_draft(shared):
    page = shared(fragment(lang="en", text=ARABIC, block=3, head=7, t=2))
    before = candidates(page)
    page.fill("#prompt", "half a thought")
    press(page, "language")
    assert [page.get_attribute("html", name) for name in ("lang", "dir")] == ["ar", "rtl"]
    assert (candidates(page), page.input_value("#prompt")) == (before, "half a thought")
    assert link_of(page).items() >= {"lang": "ar", "block": "3", "head": "7"}.items()


@pytest.mark.parametrize(("width", "height"), [(1440, 900), (1280, 720), (1024, 768), (360, 740)])
def test_arabic_groups_into_five_words_and_nothing_overlaps(shared, width, height):
    page = shared(fragment(lang="ar", text=ARABIC), width=width, height=height)
    assert (len(token_ids(page)), page.locator("[data-token]").count()) == (33, 5)
    assert page.evaluate(OVERLAPS) == []
    page.click("[data-set='word=4']")
    settle(page)
    assert page.locator("[data-token]").count() == 14
    assert page.evaluate(OVERLAPS) == []
    assert "\ufffd" not in page.inner_text("body")
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_refused_prompt_keeps_its_text_and_the_last_view(shared):
    page = shared("lang=en")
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


def test_any_text_stays_text_in_the_page_and_the_link(shared, tokenizer):
    page = shared("lang=ar&source=model")
    for text in HARD_TEXTS:
        follow(page, fragment(lang="ar", text=text))
        page.dispatch_event("[data-action=next-head]", "click")  # the page writes the link anew
        settle(page)
        assert token_ids(page) == tokenizer.encode(text)
        assert link_of(page)["text"] == text
        assert page.locator("#path :is(script, [data-token] b, img[src=x])").count() == 0


def test_enter_in_an_input_method_does_not_run_the_text(shared):
    page = shared("lang=en")
    page.fill("#prompt", "")
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "ni", "selectionStart": 2, "selectionEnd": 2})
    page.dispatch_event("#prompt", "keydown", {"key": "Enter", "isComposing": True})
    assert token_ids(page) == SENTENCE_IDS
    keyboard.send("Input.insertText", {"text": "你好"})
    page.press("#prompt", "Enter")
    settle(page)
    assert link_of(page)["text"] == "你好"


def test_a_bad_link_is_used_as_far_as_it_goes(shared):
    page = shared("lang=AR&source=model&block=99&head=٣&t=0,7&colour=<b>&text=%D8%&added=99999")
    assert page.get_attribute("#path", "data-head") == "3"
    assert page.input_value("#temperature") == "0.7"
    for part in ("block=99", "colour=<b>", "text=%D8%", "added=99999"):
        assert part in problem(page)


def test_a_file_that_does_not_arrive_can_be_asked_for_again(site, new_page):
    page = new_page(site, expected=("Failed to load resource",))
    page.route("**/data/weights-*", lambda route: route.abort())
    page.goto(f"{site}#{fragment(lang='ar', model='arabic', text='ذهب الولد إلى')}")
    settle(page)
    assert ("weights" in problem(page), candidates(page)) == (True, {})
    page.unroute_all()
    press(page, "dismiss")
    assert len(candidates(page)) == 5

    follow(page, "lang=ar&source=model")
    for example, fault in [("List", Route.abort), ("I think", partial(Route.fulfill, body="bad"))]:
        page.route("**/trace.bin", lambda route, _request, fault=fault: fault(route))
        page.select_option(".examples select", fragment(text=run_of(example)["text"]))
        settle(page)
        assert ("trace.bin" in problem(page), candidates(page)) == (True, {})
        page.unroute_all()
        press(page, "dismiss")
        assert next(iter(candidates(page))) == run_of(example)["top_ids"][0]


def test_each_control_of_the_phones_menu_acts_and_closes_it(shared):
    page = shared("lang=en&section=glossary", width=360, height=740)
    controls = page.locator("#menu :is(a, [data-action=start-tour], [data-action=language])")
    for control in controls.all():
        before = page.url
        page.click(".menu-button")
        control.click()
        settle(page)
        assert (page.url != before, page.is_visible("#menu")) == (True, False)
    assert link_of(page).items() >= {"lang": "ar", "tour": "1"}.items()
