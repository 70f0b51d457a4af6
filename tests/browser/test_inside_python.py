"""The listings, the console and the download."""

from dataclasses import replace

import numpy as np
from playwright.sync_api import expect

from tests.browser.helpers import PATIENCE_MS, serving, settle
from tests.reference import run_of
from tpath_browser.build.assemble import build
from tpath_browser.build.formats.arrange import Format
from tpath_browser.build.formats.writing import write_folder

# The page's own Python has none of these modules.
WHOLE_LIBRARY = """\
import fractions, statistics
inverse = np.linalg.inv(np.random.default_rng(0).random((2, 2)))
print(fractions.Fraction(2, 6), statistics.median([1, 2, 9]), inverse.shape)
"""


def wait_for(page, status):
    page.wait_for_selector(f"#console[data-status={status}]", timeout=PATIENCE_MS)
    return page.locator("#console-report")


def run(page, code=None, status="done"):
    if code is not None:
        page.fill("#console-code", code)
    page.click("#console-run")
    return wait_for(page, status)


def test_listings_exercises_errors_and_the_download(visit):
    page = visit("lang=en&section=python&code=mlp")
    expect(page.locator("[data-listing]:visible")).to_contain_text("def gelu(")
    page.click("[data-code=tokens]")
    expect(page.locator("[data-listing]:visible")).to_contain_text("def encode(")
    assert len(page.workers) == 0

    expect(run(page)).to_contain_text("True")
    page.fill("#console-code", own := "mine = '</pre><b>سلام'\nprint(mine, trace.ids[0])")
    page.keyboard.press("Control+Enter")
    expect(wait_for(page, "done")).to_have_text("</pre><b>سلام 6601")
    assert "mine" not in page.url

    page.click("[data-exercise=temperature]")
    expect(run(page)).to_contain_text("0.5464")
    page.click("[data-exercise=attention]")
    with page.expect_download() as download:
        page.click("[data-call='tools.archive.save']")
    assert np.load(download.value.path())["ids"].tolist() == run_of("Data")["ids"]

    page.click("[data-action=language]")
    expect(page.locator("html")).to_have_attribute("lang", "ar")
    expect(page.locator("#console-code")).to_have_value(own)
    expect(page.locator("#console-report")).to_contain_text("0.5464")
    page.click("[data-set='source=course']")
    expect(run(page, "tokens[0], len(mine)")).to_have_text("('تصوير', 13)")
    expect(run(page, "input()", "raised").get_by_role("alert")).to_contain_text("EOFError")
    page.click("[data-call='tools.console.start_over']")
    expect(run(page)).to_contain_text("True")


def assert_stop_ends_an_endless_loop(page):
    expect(run(page, WHOLE_LIBRARY)).to_have_text("1/3 2 (2, 2)")
    run(page, "while True: print(1)", "running")
    page.click("[data-code=output]")
    expect(page.locator("[data-listing]:visible")).to_contain_text("def logits(")
    page.click("#console-stop")
    wait_for(page, "stopped")
    expect(page.locator("#console-code")).to_have_value("while True: print(1)")
    expect(run(page, "len(trace.blocks)")).to_have_text("3")


def test_the_console_offline(new_page, tiny_plan, tmp_path):
    write_folder(tmp_path, build(replace(tiny_plan, format=Format.OFFLINE, lite=True)).site)
    page = new_page(tmp_path.as_uri(), offline=True)
    page.goto((tmp_path / "index.html").as_uri() + "#lang=ar&source=model&section=python")
    settle(page)
    assert_stop_ends_an_endless_loop(page)


def test_the_console_in_a_sandbox(new_page, tiny_site):
    course = f"""<!doctype html><link rel="icon" href="data:,">
        <iframe sandbox="allow-scripts" width="1200" height="2000"
            src="{tiny_site}#lang=en&embed=python"></iframe>"""
    with serving({"index.html": course.encode()}) as address:
        page = new_page(address, tiny_site)
        page.goto(address)
    settle(page.frames[1])
    assert_stop_ends_an_endless_loop(page.frames[1])


def test_a_console_that_cannot_start_says_so_and_can_try_again(new_page, tiny_site):
    page = new_page(tiny_site, expected=("Failed to load resource",))
    page.goto(f"{tiny_site}#lang=ar&section=python")
    settle(page)
    page.route("**/runtime/full*", lambda route: route.abort())
    expect(run(page, "6 * 7", "unstarted").get_by_role("alert")).to_contain_text("تعذّر")
    page.unroute_all()
    expect(run(page)).to_have_text("42")
