"""Drives the path by its public markup, as a lecturer's script would."""

from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest

from tests.browser.helpers import settle
from tpath_browser.model import gpt2
from tpath_browser.model.equations import softmax
from tpath_browser.model.passes import forward

SENTENCE_IDS = [6601, 32704, 795, 30132, 2985, 284]
ARABIC = "تصوير البيانات يمكّن المستخدمين من"
FOLLOW = """link => new Promise(done => {
  const before = location.hash;
  addEventListener("hashchange", () => done(), {once: true});
  location.hash = link;
  if (location.hash === before) done();
})"""


def follow(page, link):
    page.evaluate(FOLLOW, link)
    settle(page)


def follow_afresh(page, fragment, *, width=1440, height=900):
    """Comes to a view in a used tab as if it were new."""
    page.set_viewport_size({"width": width, "height": height})
    page.mouse.move(0, 0)
    page.evaluate("""() => {
      document.querySelector("dialog[open]")?.close();
      document.querySelector(":popover-open")?.hidePopover();
    }""")
    follow(page, "lang=en&source=course&section=sources")
    if page.locator("#prompt[data-edited]").count():  # a draft outlasts a change of language
        follow(page, "lang=en&section=sources")
    follow(page, fragment)
    return page


def choose_source(page, name):
    page.click(".source-name")
    page.locator("[data-action=choose-source]", has=page.locator("b", has_text=name)).click()
    settle(page)


def press(page, action):
    page.locator(f"[data-action={action}]:visible").first.click()
    settle(page)


def run(page, text):
    page.fill("#prompt", text)
    page.press("#prompt", "Enter")
    settle(page)


def link_of(page):
    return {
        key: value
        for key, (value,) in parse_qs(urlsplit(page.evaluate("location.href")).fragment).items()
    }


def token_ids(page):
    return [int(token) for token in page.get_attribute("#path", "data-token-ids").split(",")]


def candidates(page):
    return dict(
        page.eval_on_selector_all(
            "#path [data-candidate-id]",
            "rows => rows.map(row => [+row.dataset.candidateId, +row.dataset.probability])",
        )
    )


def problem(page):
    return page.inner_text(".problems [role=alert]")


def added_ids(page):
    return [int(token) for token in link_of(page).get("added", "").split(",") if token]


def assert_guesses_are_of(weights, page):
    """The candidates on the page are those of the tokens on the page, at the default settings."""
    (logits,) = gpt2.logits(weights, forward(weights, token_ids(page)).stream[-1:])
    ids, shares = zip(*list(candidates(page).items())[:5], strict=True)
    assert logits[list(ids)] == pytest.approx(np.sort(logits)[::-1][:5], abs=0.1)
    assert shares == pytest.approx(softmax(logits[list(ids)] / 0.8), abs=0.012)
