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
VIEW = """() => [
  location.hash,
  document.documentElement.lang,
  {...document.querySelector("#path").dataset},
  ...[...document.querySelectorAll(`.toolbar .slider, .added-tokens, #explanation [data-panel],
    #path :is(.heading, .detail, .candidates, .caption)`)].map(part => part.textContent),
]"""


def test_no_action_raises_and_every_link_reopens_its_view(new_page, tiny_folder):
    chance = random.Random(8)
    with serving(build(Plan(models=(str(tiny_folder),))).site) as site:
        walker, reopened = (new_page(site, viewport={"width": 1280, "height": 720}) for _ in "ab")
        for page in (walker, reopened):
            page.goto(site + "#lang=en")
            settle(page)
            load_model(page)
            page.mouse.move(0, 0)  # or whatever scrolls under it would be traced
        links = set()
        for step in range(ACTIONS):
            throws = [chance.random() for _ in range(3)]
            action = walker.evaluate(ACT, [*throws, chance.choice(TEXTS)])
            settle(walker)
            view = walker.evaluate(VIEW)
            link = view[0]
            follow(reopened, link)
            for one, other in zip(reopened.evaluate(VIEW), view, strict=True):
                assert one == other, f"step {step}: {action} led to {link}"
            assert reopened.locator(".problems [role=alert]").count() == 0, link
            links.add(link)
    assert len(links) > ACTIONS / 2
