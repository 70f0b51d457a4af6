"""A thousand seeded actions on whatever controls the page offers."""

import random
from pathlib import Path

from tests.browser.driving import follow
from tests.browser.helpers import load_model, serving, settle
from tests.hard_texts import HARD_TEXTS
from tpath_browser.site.build import Plan, build

ACTIONS = 1000
TEXTS = [*HARD_TEXTS, "", "واحد اثنان", "x" * 300, "ذهب الطالب إلى المكتبة " * 6]

ACT = Path(__file__).with_name("random_action.js").read_text("utf-8")
VIEW = """() => ({
  link: location.hash,
  lang: document.documentElement.lang,
  path: {...document.querySelector("#path").dataset},
  words: [...document.querySelectorAll(
    ".slider, .added-tokens, #path :is(.heading, .detail, .candidates, .caption), #explanation"
  )].map(part => part.textContent),
})"""


def test_no_action_raises_and_every_link_reopens_its_view(new_page, tiny_folder):
    chance = random.Random(8)
    with serving(build(Plan(models=(str(tiny_folder),))).site) as site:
        walker, reopened = (new_page(site, viewport={"width": 1280, "height": 720}) for _ in "ab")
        for page in (walker, reopened):
            page.goto(site + "#lang=en")
            settle(page)
            load_model(page)
        links = set()
        for step in range(ACTIONS):
            throws = [chance.random() for _ in range(3)]
            action = walker.evaluate(ACT, [*throws, chance.choice(TEXTS)])
            settle(walker)
            view = walker.evaluate(VIEW)
            follow(reopened, view["link"])
            assert reopened.evaluate(VIEW) == view, f"step {step}: {action}"
            assert reopened.locator(".problems [role=alert]").count() == 0, view["link"]
            links.add(view["link"])
    assert len(links) > ACTIONS / 2
