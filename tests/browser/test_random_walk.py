"""A thousand seeded actions on whatever controls the page offers."""

import random
from pathlib import Path

from tests.browser.driving import FOLLOW
from tests.browser.helpers import load_model, serving, settle
from tests.hard_texts import HARD_TEXTS
from tpath_browser.build.assemble import Plan, build

ACTIONS = 1000
TEXTS = [*HARD_TEXTS, "", "واحد اثنان", "x" * 300, "ذهب الطالب إلى المكتبة " * 6]

ACT = Path(__file__).with_name("random_action.js").read_text("utf-8")
VIEW = """() => [
  location.hash || "#lang=en",
  document.documentElement.lang,
  /link|الرابط/.test(document.querySelector(".problems").textContent),
  {...document.querySelector("#path").dataset},
  ...[...document.querySelectorAll(`.toolbar .slider, .added-tokens, #explanation [data-panel],
    #path :is(.heading, .detail, .candidates, .caption)`)].map(part => part.textContent),
]"""


def take(page, step, argument):
    """Does something and reads the view that results, in one visit to the page."""
    settled = """new Promise(function check(done) {
      document.documentElement.dataset.state === "ready" ? done() : setTimeout(check, 2, done) })"""
    script = (
        f"async x => {{ const did = await ({step})(x); await {settled}; return [did, ({VIEW})()] }}"
    )
    return page.evaluate(script, argument)


def test_no_action_raises_and_every_link_reopens_its_view(new_page, tiny_folder):
    chance, views = random.Random(8), {}
    with serving(build(Plan(models=(str(tiny_folder),))).site) as site:
        page = new_page(site, viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
        page.goto(site + "#lang=en")
        settle(page)
        load_model(page)
        page.mouse.move(0, 0)  # or whatever scrolls under it would be traced
        for _ in range(ACTIONS):
            throws = [chance.random() for _ in range(3)]
            action, view = take(page, ACT, [*throws, chance.choice(TEXTS)])
            views[view[0]] = action, view
        assert len(views) > ACTIONS / 2

        # Backwards, so that no view is reached from the one that led to it.
        for link, (action, view) in reversed(views.items()):
            _, reopened = take(page, FOLLOW, link)
            for one, other in zip(reopened, view, strict=True):
                assert one == other, f"{action} led to {link}"
