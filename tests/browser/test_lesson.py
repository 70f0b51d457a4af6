"""The lesson's controls in a real browser, and its text without one."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import follow, link_of
from tests.browser.helpers import settle
from tpath_browser.features.lesson import CHAPTERS

CLIPPED = """() => [...document.querySelectorAll(".sheet .scrolls, .worked > *, .equation")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.textContent)"""


def panel(page, name):
    """Goes to the panel's chapter by the contents, and to the panel."""
    found = page.locator(f"[data-panel='lesson.{name}']").first
    chapter = found.evaluate("(panel) => panel.closest('.chapter').dataset.screen")
    page.click(f".contents [data-set='section={chapter}']")
    found.scroll_into_view_if_needed()
    found.locator(".chips").wait_for()
    return found


def test_a_student_works_through_the_panels(shared):
    page = shared("lang=en")
    page.click(".first-lesson")

    splitter = panel(page, "merging.playground")
    splitter.locator("textarea").fill("")
    page.keyboard.type("an unhappy cat")
    assert splitter.locator("textarea").input_value() == "an unhappy cat"
    splitter.locator("button.word", has_text="unhappy").click()
    splitter.get_by_label("Next merge").click()
    page.keyboard.press("Enter")
    assert splitter.locator(".merging .tile").count() == len(" unhappy") - 2
    splitter.get_by_text("Use the path’s text").click()
    assert splitter.locator("textarea").input_value() == "Data visualization empowers users to"

    trainer = panel(page, "bpe_trainer.trainer")
    trainer.get_by_role("slider").fill("12")
    expect(trainer.locator(".learned .tile")).to_have_count(12)
    trainer.get_by_text("An English paragraph").click()
    assert trainer.locator("textarea").input_value().startswith("Data")

    lottery = panel(page, "sampling.lottery")
    lottery.get_by_text("Draw 100 times").click()
    expect(lottery).to_contain_text("In draw 101")

    panel(page, "axes.grid").get_by_label("Block 1, head 1", exact=True).focus()
    for key in ("ArrowRight", "ArrowRight", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    attention = panel(page, "stage_cards.attention")
    attention.get_by_text("Block 3, head 2").wait_for()
    attention.get_by_role("combobox").first.select_option("token=2")
    page.wait_for_function("location.hash.includes('token=2')")

    page.locator("[data-kind=previous]").get_by_text("Best in").click()
    settle(page)
    attention.get_by_text("Previous token").wait_for()
    assert (link_of(page)["block"], link_of(page)["head"]) == ("5", "12")


@pytest.mark.parametrize(
    "link",
    ["lang=ar&p=0.9", "lang=ar&source=course", "lang=en&p=0.9&t=0.05&block=5&head=12&draws=10000"],
)
def test_nothing_is_clipped_on_the_narrowest_phone(shared, link):
    page, worked = shared(link, width=360, height=740), 0
    for chapter in CHAPTERS:
        follow(page, f"{link}&section={chapter.sections[0]}")
        expect(page.locator(".working:visible")).to_have_count(0)
        worked += page.locator(".lesson .worked:visible").count()
        assert page.evaluate(CLIPPED) == [], chapter.title
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, chapter.title
    assert worked > 22


def test_the_text_reads_without_javascript(site, new_page):
    page = new_page(site, java_script_enabled=False)
    page.goto(site)
    sections = [name for chapter in CHAPTERS for name in chapter.sections]
    for name in (*sections, "glossary", "sources"):
        assert len(page.locator(f"[data-section={name}]:visible").first.inner_text()) > 400
