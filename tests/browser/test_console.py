"""The listings, the console and the download."""

import numpy as np
from playwright.sync_api import expect

from tests.browser.driving import follow
from tests.browser.helpers import PATIENCE_MS, serving, settle
from tests.reference import run_of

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
    page = visit("lang=en&section=python&code=mlp&text=Data visualization empowers users to")
    expect(page.locator("[data-listing]:visible")).to_contain_text("def gelu(")
    page.click("[data-code=tokens]")
    expect(page.locator("[data-listing]:visible")).to_contain_text("def encode(")
    assert len(page.workers) == 0

    expect(run(page)).to_contain_text("True")
    page.fill("#console-code", own := "mine = '</pre><b>سلام'\nprint(mine, trace.ids[0])")
    page.keyboard.press("Control+Enter")
    expect(wait_for(page, "done")).to_have_text("</pre><b>سلام 6601")
    assert "mine" not in page.url

    run(page, "import time; time.sleep(1); print('late')", "running")
    page.click("[data-exercise=temperature]")
    expect(wait_for(page, "done")).to_be_empty()
    page.click("[data-exercise=attention]")
    page.fill("#console-code", own)
    page.click("[data-exercise=temperature]")
    expect(run(page)).to_contain_text("0.5464")
    page.click("[data-exercise=attention]")
    expect(page.locator("#console-report")).to_be_empty()
    expect(run(page)).to_contain_text("6601")
    with page.expect_download() as download:
        page.click("[data-call='tools.archive.save']")
    assert np.load(download.value.path())["ids"].tolist() == run_of("Data")["ids"]

    page.click("[data-action=language]")
    expect(page.locator("html")).to_have_attribute("lang", "ar")
    expect(page.locator("#console-code")).to_have_value(own)
    expect(page.locator("#console-report")).to_contain_text("6601")
    run(page, "tokens = 'my own'")
    expect(run(page, "print(tokens)")).to_have_text("my own")
    follow(page, "lang=ar&source=course&section=python")
    expect(run(page, "tokens[0], len(mine)")).to_have_text("('تصوير', 13)")
    expect(run(page, "print(tokenizer.decode(candidates[:2]).decode())")).to_have_text(
        "التصوّر الإنشاء"
    )
    expect(run(page, "input()", "raised").get_by_role("alert")).to_contain_text("EOFError")
    page.click("[data-action=restore-starter]")
    expect(run(page)).to_contain_text("True")


def assert_stop_ends_an_endless_loop(page):
    expect(run(page, WHOLE_LIBRARY)).to_have_text("1/3 2 (2, 2)")
    endless = "print('so far')\nwhile True: pass"
    expect(run(page, endless, "running")).to_contain_text("so far")
    page.click("[data-code=output]")
    expect(page.locator("[data-listing]:visible")).to_contain_text("def logits(")
    page.click("#console-stop")
    expect(wait_for(page, "stopped")).to_contain_text("so far")
    expect(page.locator("#console-code")).to_have_value(endless)
    expect(run(page, "len(trace.blocks)")).to_have_text("3")


def test_in_a_sandbox_a_console_that_cannot_start_says_so_and_can_try_again(new_page, tiny_site):
    course = f"""<!doctype html><link rel="icon" href="data:,">
        <iframe sandbox="allow-scripts" width="1200" height="2000"
            src="{tiny_site}#lang=ar&source=model&embed=python"></iframe>"""
    with serving({"index.html": course.encode()}) as address:
        page = new_page(address, tiny_site, expected=("Failed to load resource",))
        page.goto(address)
    settle(frame := page.frames[1])
    page.route("**/runtime/full*", lambda route: route.abort())
    expect(run(frame, "6 * 7", "unstarted").get_by_role("alert")).to_contain_text("تعذّر")
    page.unroute_all()
    expect(run(frame)).to_have_text("42")
    assert_stop_ends_an_endless_loop(frame)
