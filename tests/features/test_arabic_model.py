"""Everything draws on the small Arabic model, with nothing to load and nothing to wait for."""

import re
from importlib import import_module

import pytest

from tests.markup import OFFER, WORKING, draw, values_of, words_of
from tpath_browser.app.link import fragment
from tpath_browser.features.lab import TOOLS
from tpath_browser.features.quiz.subject import subject
from tpath_browser.features.quiz.syllabus import CHECKS
from tpath_browser.features.tour.journey_steps import STOPS
from tpath_browser.features.tour.tour_steps import STEPS
from tpath_browser.model.activations import STAGES
from tpath_browser.ui.panels import or_placeholder

NAME = "arabic"


@pytest.fixture(params=["ar", "en"])
def scene_on(request, scene_at):
    def make(link=""):
        scene = scene_at(f"lang={request.param}&model={NAME}&{link}", model="tiny")
        assert (scene.state.problems, scene.model.card.key) == ((), NAME)
        return scene

    return make


def assert_drawn(markup, *, measured=True):
    assert words_of(markup).strip()
    assert not re.search(f'{OFFER}|{WORKING}|role="alert"', markup)
    assert not re.search(r"\b(nan|None|True|False)\b|\{\w+\}|\ufffd", words_of(markup))
    assert not measured or "measured" in values_of("data-provenance", markup)


@pytest.mark.parametrize("name", TOOLS)
def test_a_lab_tool_on_the_opening_a_students_text_and_its_own_example(name, scene_on):
    tool = import_module(f"tpath_browser.features.lab.{name}.view").TOOL
    invitation = or_placeholder(scene_on(), tool.example)
    assert_drawn(invitation, measured=False)
    examples = values_of("data-set", invitation)
    assert examples
    for link in ("", fragment(text="ذَهَبَتِ الطالبة إلى"), *examples):
        for panel in tool.panels:
            assert_drawn(or_placeholder(scene_on(link), panel))


@pytest.mark.parametrize("link", ["", "text=من", "text=قال الرجل&token=1&block=6&head=6&off=b1"])
def test_every_stage(link, scene_on):
    scene = scene_on(link)
    for stage in STAGES:
        assert_drawn(draw(scene, f"stages.{stage}.view"))


def test_every_step_of_the_tour_once_it_is_done(scene_on):
    start = scene_on()
    by_action = {
        "generate": "added=300",
        "next-block": fragment(block=2 if start.block_index == 0 else 1),
        "next-head": fragment(head=2 if start.head_index == 0 else 1),
    }
    for number, step in enumerate(STEPS, start=1):
        control = step.task.control(start)
        change = control.get("data-set") or by_action[control["data-action"]]
        dock = draw(scene_on(f"tour={number}&{change}"), "tour.view.dock")
        assert "data-done" in dock, step.title
        assert_drawn(dock)


def test_every_stop_of_the_journey(scene_on):
    for number in range(1, len(STOPS) + 1):
        assert_drawn(draw(scene_on(f"journey={number}"), "tour.view.dock"))


def test_every_self_check_is_about_this_model(scene_on):
    for number in range(1, len(CHECKS) + 1):
        scene = scene_on(f"question={number}")
        panel = draw(scene, "quiz.view.checks")
        assert_drawn(panel, measured=False)
        assert subject(scene) is scene
        assert len(values_of("data-choice", panel)) >= 3


def test_the_tokens_stage_shows_what_was_respelled(scene_on):
    respelled, plain = (
        draw(scene_on(f"text={t}"), "stages.tokens.view") for t in ("کتـاب", "كتاب")
    )
    assert re.findall(r"U\+\w{4}(?=<)", respelled.partition("respelling")[2])[:1] == ["U+06A9"]
    assert "U+0640" in respelled
    assert "respelling" not in plain
