"""The tour, the journey and the self-checks, as a student goes through them."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import follow
from tests.browser.helpers import settle
from tests.released import STORED
from tpath_browser.features.quiz.syllabus import CHECKS
from tpath_browser.features.tour.journey_steps import STOPS
from tpath_browser.features.tour.tour_steps import STEPS

# A part that is taller than the room between the bar and the dock must at least begin there.
SPOT_IS_CLEAR = """() => {
  const dock = document.querySelector(".dock"), room = dock.getBoundingClientRect().top;
  const parts = [...document.querySelectorAll(dock.dataset.spot)];
  const part = parts.find((part) => part.checkVisibility()), box = part.getBoundingClientRect();
  const bar = part.closest(".bar") ? 0 : document.querySelector(".bar").offsetHeight;
  return box.top >= bar - 1 && (box.bottom <= room + 1 || box.top < bar + 20);
}"""
FILL_STORAGE = """() => {
  for (let size = 2 ** 23; size >= 1; size /= 2) {
    try { localStorage.full = (localStorage.full ?? "") + "x".repeat(size); } catch {}
  }
}"""
ALL_CHECKS = "[data-section=check] .checks"


def by_keys(page, selector, backwards=False):
    """Tabs to a control and presses Enter on it."""
    for _ in range(40):
        if page.evaluate("(wanted) => document.activeElement.matches(wanted)", selector):
            page.keyboard.press("Enter")
            return
        page.keyboard.press("Shift+Tab" if backwards else "Tab")
    pytest.fail(f"Tab does not reach {selector}")


def by_touch(page, selector, backwards=False):
    page.locator(f"{selector}:visible").first.tap()


@pytest.mark.parametrize(("lang", "press"), [("en", by_keys), ("ar", by_touch)])
def test_a_phone_finishes_the_tour_and_the_self_checks(visit, lang, press):
    page = visit(f"lang={lang}", width=390, height=844, touch=True, reduced_motion="reduce")
    press(page, ".menu-button")
    press(page, ".start-tour")
    for number in range(1, len(STEPS) + 1):
        expect(page.locator(".dock.tour")).to_have_attribute("data-step", str(number))
        page.wait_for_function(SPOT_IS_CLEAR)
        press(page, ".dock .show-me", backwards=True)
        expect(page.locator(".dock-task[data-done] .chips")).to_be_visible()
        press(page, ".dock .onward")

    expect(page.locator(".dock")).to_have_count(0)
    checks = page.locator(ALL_CHECKS)
    expect(checks.locator("h3")).to_be_in_viewport()
    for number in range(1, len(CHECKS) + 1):
        expect(checks.locator(".exercise")).to_have_attribute("data-question", str(number))
        verdict = "wrong" if number == 2 else "right"
        press(page, ".choice[data-choice=last]" if number == 2 else ".choice[data-choice=right]")
        expect(checks.locator(".feedback")).to_have_attribute("data-verdict", verdict)
        press(page, ".checks .onward")

    page.reload()
    settle(page)
    expect(checks.locator(".check-score[data-complete]")).to_contain_text(str(len(CHECKS) - 1))
    checks.locator("[data-action=retry-wrong]").click()
    expect(checks.locator(".exercise")).to_have_attribute("data-question", "2")


def test_links_open_a_step_and_the_tour_can_be_left_and_resumed(visit):
    page = visit("tour=9", width=1280, height=720)
    path, dock = page.locator("#path"), page.locator(".dock")
    expect(path).to_have_attribute("data-open", "attention")
    page.wait_for_function(SPOT_IS_CLEAR)

    page.keyboard.press("Escape")  # a view that the student changed reopens as it was left
    settle(page)
    page.reload()
    settle(page)
    expect(path).to_have_attribute("data-open", "")

    page.select_option("#tour-step", "13")
    expect(path).to_have_attribute("data-open", "mlp")
    page.click(".dock .close")
    expect(page.locator(".start-tour")).to_be_focused()
    page.click(".start-tour")
    expect(dock).to_have_attribute("data-step", "13")

    page.evaluate("location.hash = 'tour=3&block=99'")
    expect(path).to_have_attribute("data-open", "embedding")
    expect(page.get_by_role("alert")).to_contain_text("block=99")
    page.evaluate("location.hash = 'tour=99&journey=77&question=55'")
    for part in ("tour=99", "journey=77", "question=55"):
        expect(page.locator(".problems")).to_contain_text(part)
    expect(dock).to_have_count(0)


def test_the_journey_plays_pauses_and_steps(visit):
    page = visit("lang=en&token=4")
    page.clock.install()
    dock = page.locator(".dock.journey")
    page.click(".start-journey")
    expect(dock).to_contain_text("30132")
    page.clock.run_for(5100)
    expect(dock).to_have_attribute("data-step", "2")
    page.click(".dock .play")
    page.clock.run_for(11_000)
    expect(dock).to_have_attribute("data-step", "2")
    page.click(".dock .next")
    expect(dock).to_have_attribute("data-step", "3")
    expect(page.locator("#traveller")).to_be_visible()
    page.click(".dock .play")
    page.clock.run_for(60_000)
    expect(dock).to_have_attribute("data-step", str(len(STOPS)))
    expect(page.locator(".dock .play")).to_have_text("Play")


def test_feedback_leads_to_its_view_and_back_from_an_embedded_part_or_a_chapter(visit):
    page = visit("lang=en&embed=check&question=10")
    path, checks = page.locator("#path"), page.locator(ALL_CHECKS)
    expect(path).to_be_hidden()
    page.click(".choice[data-choice=mutual]")
    page.click(".see-it")
    expect(page.locator("[data-stage=attention] .matrix").first).to_be_visible()
    expect(checks).to_be_hidden()
    page.click(".dock.brief .primary")
    expect(checks.locator(".feedback")).to_contain_text("not mutual")
    expect(path).to_be_hidden()

    follow(page, "lang=en&section=tokenizer")
    ending = page.locator(".chapter-checks:visible")
    ending.locator(".choice[data-choice=right]").click()
    expect(page.locator(".contents [aria-current] .done")).to_be_visible()
    ending.locator(".see-it").click()
    page.click(".dock.brief .primary")
    expect(ending.locator(".feedback")).to_have_attribute("data-verdict", "right")
    follow(page, "lang=en&section=check")
    expect(checks.locator(".check-score")).to_contain_text("1 of 2")


def test_the_theme_and_released_answers_outlast_a_reload_and_full_storage_is_named_once(visit):
    page = visit("lang=en&section=check", color_scheme="dark")
    expect(page.locator(".theme")).to_have_attribute("aria-pressed", "true")
    page.click(".theme")
    store = "(text) => localStorage.setItem('tpath-progress', text)"
    page.evaluate(store, STORED["visits"][-1]["progress"])
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(252, 252, 253)")
    settle(page)

    checks = page.locator(ALL_CHECKS)
    for stored in reversed(STORED["visits"]):
        if page.evaluate("localStorage.getItem('tpath-progress')") != stored["progress"]:
            page.evaluate(store, stored["progress"])
            page.evaluate("dispatchEvent(new Event('storage'))")  # as if from another tab
        expect(checks.locator(".check-marks [data-verdict=right]")).to_have_count(stored["right"])
        wrong = checks.locator(".check-marks [data-verdict=wrong]")
        expect(wrong).to_have_count(stored["answered"] - stored["right"])

    page.evaluate(FILL_STORAGE)
    checks.locator(".choice").first.press("Enter")
    expect(page.locator(".problems")).to_contain_text("storage is full")
    checks.locator(".onward").press("Enter")
    checks.locator(".choice").first.press("Enter")
    expect(checks.locator(".check-score")).to_contain_text("of 2")
    expect(page.locator(".problems")).to_be_empty()
