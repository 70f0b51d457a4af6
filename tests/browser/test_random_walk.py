"""Seeded presses, typing and scrolling: on GPT-2 with a mouse, and on the Arabic model by touch."""

import random
from collections import Counter
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.browser.driving import FOLLOW, link_of
from tests.browser.helpers import assert_no_new, load_model, run_python, started_tab
from tests.hard_texts import HARD_TEXTS
from tpath_browser.app.link import fragment
from tpath_browser.features.registry import SCREEN_OF

SCREENS = tuple(dict.fromkeys(SCREEN_OF.values()))
ON_EVERY_SCREEN = {"action", "set", "menu", "field", "popover", "in popover", "in dialog"}
ALWAYS_OFFERED = {"generate", "write-on", "language", "start-tour", "expand", "figure.export.show"}
FREE_STEPS = {"path": 30}  # once each kind has been met
OTHER_FREE_STEPS, MOST_STEPS = 1, 150
# Each takes seconds, so the whole walk presses it once.
COSTLY = {"figure.export.show", "tools.printing.start", "tools.console.run", "tools.archive.save"}
TEXTS = [*HARD_TEXTS, "", "واحد اثنان", "x" * 300, "ذهب الطالب إلى المكتبة " * 2]
SCREEN_SIZES = {"gpt2": (1280, 720), "arabic": (390, 780)}
# These say that they replace a field's text, and Back undoes them.
REPLACING = {"split-the-prompt": "split", "model+split+section": "split", "corpus+merges": "corpus"}

WITHOUT_PAUSES = """
from tpath_browser.browser import generation
from tpath_browser.browser.host import address_bar
from tpath_browser.features import page

address_bar.WITHIN_SECONDS = generation.READING_SECONDS = 0
page.MOST_WRITTEN = 3
"""
WALK = Path(__file__).with_name("random_action.js").read_text("utf-8")
VIEW = """() => {
  const {showing} = document.documentElement.dataset;
  const path = document.querySelector("#path").dataset;
  const parts = document.querySelectorAll(`.source-name, .generated, #explanation [data-panel],
    #path :is(.heading, .detail, .slider, .candidates, .sources, .caption)`);
  // The way by which the student came to a number is in no link.
  const textOf = part =>
    part.textContent.replace(part.querySelector(".trail")?.textContent ?? "", "");
  return [location.hash, showing, [
    document.documentElement.lang,
    /link|الرابط/.test(document.querySelector(".problems").textContent),
    showing === "path" ? {...path} : [path.tokenIds, path.block, path.head],
    ...[...parts].filter(part => part.checkVisibility()).map(textOf),
  ]];
}"""
SETTLED = """new Promise(function check(done) {
  document.documentElement.dataset.state === "ready" ? done() : setTimeout(check, 2, done) })"""


class Control(NamedTuple):
    index: int
    kind: str
    name: str
    is_the_screens: bool  # and not the bar's or the footer's
    leads_to_model: str | None


class Walk:
    def __init__(self, page, model, pressed):
        self.page, self.model, self.pressed = page, model, pressed
        self.chance, self.views = random.Random(f"walk on {model}"), {}
        self.touch, self.typed = model == "arabic", {}  # the last text, by its field
        self.devtools = page.context.new_cdp_session(page)

    def work(self, control):
        """Gives the control's markup, or None if it could not be reached."""
        throws = [control.index, self.chance.random(), self.chance.random()]
        if not (found := self.page.evaluate("walk.reach", throws)):
            return None
        if "at" in found:
            (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*found["at"])
        if found["types"]:
            self.type_into(control.name)
        replaced = REPLACING.get(control.name, found["replaces"])
        self.typed.pop(replaced, None)
        if self.chance.random() < 0.2:
            self.scroll(self.chance.randint(-300, 300))
        if not self.touch:
            self.page.mouse.move(0, 0)  # what is traced under the pointer is in no link
        return found["markup"]

    def type_into(self, field):
        keys = self.page.keyboard
        keys.press("Control+a")
        keys.insert_text(self.chance.choice(TEXTS))
        keys.type(self.chance.choice(["", " a", " b."]))
        self.typed[field] = self.page.evaluate("document.activeElement.value")
        if field == "prompt" and self.chance.random() < 0.7:
            keys.press("Enter")

    def scroll(self, down):
        gesture = {"x": 200, "y": 400, "yDistance": down, "speed": 8000, "preventFling": True}
        gesture["gestureSourceType"] = "touch" if self.touch else "mouse"
        self.devtools.send("Input.synthesizeScrollGesture", gesture)

    def assert_no_text_is_lost(self, action):
        kept = self.page.evaluate("walk.texts()")
        lost = {field: text for field, text in self.typed.items() if text and text not in kept}
        assert not lost, f"after {action}"

    def take(self, step, argument):
        """Does something and reads the view that results, in one visit to the page."""
        script = f"async x => [await ({step})(x), await {SETTLED}, ...({VIEW})()]"
        action, _, *view = self.page.evaluate(script, argument)
        return action, *view

    def come_back(self, screen):
        """To the screen and the model, with as much of the view as belongs to them."""
        link = link_of(self.page)
        if link.get("model", "gpt2") != self.model:
            own = {key: link[key] for key in link.keys() & self.typed.keys()}
            link = {"lang": link.get("lang", "en"), "model": self.model, **own}
        if screen != "path":
            link = {key: link[key] for key in link.keys() - {"tour", "journey"}}
        self.take(FOLLOW, fragment(**dict(sorted(link.items())) | {"section": screen}))
        if self.model == "gpt2" and self.page.get_attribute("html", "data-model") == "absent":
            own = {key: link[key] for key in link.keys() & self.typed.keys()}
            self.take(FOLLOW, fragment(lang="en", source="model", section=screen, **own))
            load_model(self.page)

    def controls(self):
        layer, offered = self.page.evaluate("walk.offered()")
        return layer, [
            control
            for control in (Control(index, *each) for index, each in enumerate(offered))
            if not (control.name in COSTLY and self.pressed[control.name])
            # That would end the worker. It is the Arabic model's walk that changes models.
            if not (self.model == "gpt2" and control.leads_to_model == "arabic")
        ]

    def least_pressed(self, controls):
        self.chance.shuffle(controls)
        return min(controls, key=lambda each: (self.pressed[each.name], not each.is_the_screens))

    def visit(self, screen):
        """Presses each kind of control that the screen offers, and gives back those kinds."""
        met, own_met = set(), set()
        free_steps, showing = FREE_STEPS.get(screen, OTHER_FREE_STEPS), None
        for _ in range(MOST_STEPS):
            layer, controls = self.controls()
            if layer:
                if not controls or (f"in {layer}" in met and self.chance.random() < 0.7):
                    self.page.keyboard.press("Escape")
                    continue
            elif showing != screen:
                self.come_back(screen)
                showing = screen
                continue
            else:
                own = [c for c in controls if c.is_the_screens and c.kind not in own_met]
                wanted = own or [c for c in controls if leads_to_a_kind_not_met(c, met)]
                if not wanted and (free_steps := free_steps - 1) < 0:
                    return met
                controls = wanted or controls
            control = self.least_pressed(controls)
            action = self.work(control)
            _, link, showing, view = self.take("() => {}", None)
            self.assert_no_text_is_lost(action)
            if action:
                met.add(control.kind)
                if control.is_the_screens:
                    own_met.add(control.kind)
                self.pressed[control.name] += 1
            if link_of(self.page).get("model", "gpt2") == self.model:
                self.views[link] = action, showing, view
            else:
                showing = None
        raise AssertionError(f"On {screen}, the walk got no further than {met}")


def leads_to_a_kind_not_met(control, met):
    opens = {"share": "in dialog", "sources": "in popover", "menu": "in popover"}.get(
        control.name, control.kind
    )
    return not met >= {control.kind, opens}


@pytest.fixture
def tab(browser, site, model):
    width, height = SCREEN_SIZES[model]
    device = {"viewport": {"width": width, "height": height}, "has_touch": model == "arabic"}
    with started_tab(browser, site, **device) as (page, faults):
        page.evaluate(WALK)
        run_python(page, WITHOUT_PAUSES)
        yield page, faults


@pytest.mark.parametrize("model", SCREEN_SIZES)
def test_no_action_raises_or_loses_a_text_and_every_link_reopens_its_view(tab, model):
    (page, faults), pressed = tab, Counter()
    walk = Walk(page, model, pressed)
    met = {screen: walk.visit(screen) for screen in SCREENS}
    assert_no_new(faults)
    assert {screen: ON_EVERY_SCREEN - kinds for screen, kinds in met.items()} == {
        screen: set() for screen in SCREENS
    }
    assert {"call", "cells", "fold"} <= set().union(*met.values())
    assert pressed.keys() >= ALWAYS_OFFERED
    assert len(walk.views) > 3 * len(SCREENS)

    # Backwards, so that no view is reached from the one that led to it.
    differences = [
        f"{action} led to {link}, showing\n{then}\nbut the link shows\n{now}"
        for link, (action, showing, view) in reversed(walk.views.items())
        for _, _, shown, reopened in [walk.take(FOLLOW, link)]
        for then, now in zip_longest([showing, *view], [shown, *reopened])
        if then != now
    ]
    assert not differences, "\n\n".join(differences)
    assert_no_new(faults)
