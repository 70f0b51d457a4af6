"""A student's way through each tool of the lab, in both languages."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import follow
from tests.browser.helpers import load_model, settle
from tests.reference import run_of
from tpath_browser.features.lab import LAB_SCREENS


def view(page, name):
    page.click(f".lab .contents [data-set='section={name}']")
    settle(page)
    return page.locator(f"[data-section={name}]")


def try_example(page, name):
    part = view(page, name)
    part.locator(".worth-trying .button").click()
    settle(page)
    return part


def explained(page, pattern):
    expect(page.locator(f"#explanation [data-explains^='{pattern}']")).to_be_visible()


def follow_to_the_embedding(page):
    drawer = page.locator("#explanation")
    for name in ("scaled", "dot", "q", "ln1", "resid_pre", "token_embedding"):
        drawer.locator(f".value[data-set^='value={name}.']").first.click()
        explained(page, name)


@pytest.mark.parametrize("lang", ["en", "ar"])
def test_each_tool(lang, shared):
    page = shared(f"lang={lang}&source=model&text=Data visualization empowers users to")
    page.click(".masthead [data-set='section=inside']")
    page.click(".questions [data-set='section=atlas']")
    expect(page.locator("[data-atlas-head]")).to_have_count(144)
    view(page, "lens")
    lens = page.locator("[data-lens-id]").evaluate_all("all => all.map(e => +e.dataset.lensId)")
    assert lens == run_of("Data")["logit_lens_best_id_after_each_block"]

    opener = try_example(page, "number").locator(".worth-trying .button")
    expect(page.locator("#explanation")).to_be_focused()
    follow_to_the_embedding(page)
    page.locator(".trail .button").click()
    explained(page, "resid_pre")
    page.locator(".trail li a").first.click()
    explained(page, "weight")
    expect(page.locator(".trail")).to_have_count(0)
    page.keyboard.press("Escape")
    expect(page.locator("#explanation")).to_be_hidden()
    expect(opener).to_be_focused()

    atlas = try_example(page, "atlas")
    expect(atlas.locator(".thumbnail.named")).to_have_count(5)
    atlas.locator("[data-atlas-head='6/5']").focus()
    page.keyboard.press("ArrowLeft" if lang == "ar" else "ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator("#path[data-block='6'][data-head='6']")).to_be_in_viewport()

    page.click(".masthead [data-set='section=inside']")
    lens = try_example(page, "lens")
    expect(lens.locator("[data-lens-id]").last).to_contain_text("Mary")
    lens.locator("select").select_option("token=3")
    expect(lens.locator("[data-lens-id]").last).not_to_contain_text("Mary")

    votes = try_example(page, "votes")
    expect(votes.locator("[data-total]")).to_have_text("+2.01")
    votes.locator("select").last.select_option("versus=")
    expect(votes.locator("[data-total]")).to_contain_text("−")

    switches = try_example(page, "switches")
    assert "off=h6.2,h6.6,h7.10,h8.3,h8.11" in page.url
    expect(switches.locator(".offer [data-action=load-model]")).to_be_visible()


def test_with_the_model_copying_breaks_and_weights_are_shown(visit):
    page = visit("lang=en&section=switches")
    try_example(page, "switches")
    load_model(page)
    for lang in ("en", "ar"):
        finding = view(page, "switches").locator("[data-after]")
        expect(page.locator("html")).to_have_attribute("lang", lang)
        assert float(finding.get_attribute("data-before")) == pytest.approx(0.405, abs=0.01)
        assert float(finding.get_attribute("data-after")) == pytest.approx(0.052, abs=0.01)
        page.locator("[data-action=language]").click()

    switch = view(page, "switches").locator("[data-switch=m1]")
    switch.click()
    settle(page)
    expect(switch).to_have_attribute("aria-pressed", "true")
    expect(switch).to_be_focused()

    view(page, "number").locator("[data-set^='value=logit']").click()
    drawer = page.locator("#explanation")
    expect(drawer.locator("[data-altered]")).to_be_visible()
    total = float(drawer.locator("tfoot [data-term]").get_attribute("data-term"))
    logit = float(drawer.locator("[data-value]").get_attribute("data-value"))
    assert total == pytest.approx(logit, abs=0.001)


def test_on_a_phone_the_sheet_hides_nothing_that_has_the_focus(shared):
    page = shared("lang=ar&source=course&section=inside", width=360, height=740)
    starts = view(page, "number").locator(".starts button")
    starts.nth(4).click()
    follow_to_the_embedding(page)
    sheet_top = page.locator("#explanation").bounding_box()["y"]
    starts.first.focus()
    for _ in range(starts.count()):
        box = page.locator("[data-section=number] :focus").bounding_box()
        assert box["y"] + box["height"] <= sheet_top
        page.keyboard.press("Tab")
    page.keyboard.press("Escape")
    follow(page, "lang=ar&section=inside")
    try_example(page, "votes")
    for name in LAB_SCREENS[1:]:
        view(page, name)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, name
