"""The tour, the journey and the self-checks, as a student goes through them."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import settle
from tpath_browser.features.quiz.syllabus import CHECKS
from tpath_browser.features.tour.journey_steps import STOPS
from tpath_browser.features.tour.tour_steps import STEPS

# A part that is taller than the room above the dock must at least begin there.
SPOT_IS_CLEAR = """() => {
  const dock = document.querySelector(".dock"), room = dock.getBoundingClientRect().top;
  const parts = [...document.querySelectorAll(dock.dataset.spot)];
  const box = parts.find((part) => part.checkVisibility()).getBoundingClientRect();
  return box.top >= -1 && (box.bottom <= room + 1 || box.top < 20);
}"""


def by_keys(page, selector, backwards=False):
    """Tabs to a control and presses Enter on it."""
    for _ in range(40):
        if page.evaluate("(wanted) => document.activeElement.matches(wanted)", selector):
            page.keyboard.press("Enter")
            return
        page.keyboard.press("Shift+Tab" if backwards else "Tab")
    pytest.fail(f"Tab does not reach {selector}")


def by_touch(page, selector, backwards=False):
    page.locator(selector).first.tap()


@pytest.mark.parametrize(("lang", "press"), [("en", by_keys), ("ar", by_touch)])
def test_a_phone_finishes_the_tour_and_the_self_checks(visit, lang, press):
    page = visit(f"lang={lang}", width=390, height=844, touch=True, reduced_motion="reduce")
    press(page, ".start-tour")
    for number in range(1, len(STEPS) + 1):
        expect(page.locator(".dock.tour")).to_have_attribute("data-step", str(number))
        page.wait_for_function(SPOT_IS_CLEAR)
        press(page, ".dock .show-me", backwards=True)
        expect(page.locator(".dock-task[data-done] .chips")).to_be_visible()
        press(page, ".dock .onward")

    expect(page.locator(".dock")).to_have_count(0)
    expect(page.locator(".checks h3")).to_be_in_viewport()
    for number in range(1, len(CHECKS) + 1):
        expect(page.locator(".exercise")).to_have_attribute("data-question", str(number))
        verdict = "wrong" if number == 2 else "right"
        press(page, ".choice[data-choice=last]" if number == 2 else ".choice[data-choice=right]")
        expect(page.locator(".feedback")).to_have_attribute("data-verdict", verdict)
        press(page, ".checks .onward")

    page.reload()
    settle(page)
    expect(page.locator(".check-score[data-complete]")).to_contain_text(str(len(CHECKS) - 1))
    page.click("[data-call='checks.retry']")
    expect(page.locator(".exercise")).to_have_attribute("data-question", "2")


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


def test_feedback_leads_to_its_view_and_back_also_when_embedded(visit):
    page = visit("lang=en&embed=check&question=10")
    path, checks = page.locator("#path"), page.locator(".checks")
    expect(path).to_be_hidden()
    page.click(".choice[data-choice=mutual]")
    page.click(".see-it")
    expect(page.locator("[data-stage=attention] .matrix").first).to_be_visible()
    expect(checks).to_be_hidden()
    page.click(".dock.brief .primary")
    expect(checks.locator(".feedback")).to_contain_text("not mutual")
    expect(path).to_be_hidden()


def test_the_theme_outlasts_a_reload(visit):
    page = visit("lang=en", color_scheme="dark")
    expect(page.locator(".theme")).to_have_attribute("aria-pressed", "true")
    page.click(".theme")
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(252, 252, 253)")
