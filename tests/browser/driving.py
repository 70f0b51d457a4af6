"""Drives the path by its public markup, as a lecturer's script would."""

from urllib.parse import parse_qs, urlsplit

from tests.browser.helpers import settle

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
