import re
from dataclasses import replace

import pytest

from tpath_browser.app.link import changed
from tpath_browser.features.tour import readouts
from tpath_browser.features.tour.journey_steps import STOPS
from tpath_browser.features.tour.tour_steps import STEPS
from tpath_browser.ui.panels import draw_panel

SOURCES = [
    ("lang=en", {}),
    ("lang=ar", {}),
    ("lang=ar&text=تصوير البيانات يمكّن المستخدمين من", {}),
    ("lang=ar&source=model", {"tiny": True}),
    ("lang=en&text=a", {"tiny": True, "live": True}),
]


@pytest.mark.parametrize(("link", "options"), SOURCES)
def test_each_step_can_be_done_and_then_says_what_was_found(scene_at, link, options):
    start = scene_at(link, **options)
    by_action = {"next-block": "block=2", "next-head": "head=2"}
    by_action["generate"] = f"added={start.ranking().ids[0]}"
    for number, step in enumerate(STEPS, start=1):
        scene = replace(start, state=replace(start.state, tour=number, open=step.open))
        assert not step.task.done(scene)
        control = step.task.control(scene)
        change = control.get("data-set") or by_action[control["data-action"]]
        scene.state = changed(scene.state, read_fragment(change)[0])
        assert not out_of_range(scene.state, scene.edition, scene.model.tokenizer)
        assert step.task.done(scene)
        dock = draw_panel(scene, "tour.view.dock")
        assert step.finding(scene) in dock
        assert "data-provenance" in dock
        assert not re.search(r"\bnan\b|\{\w+\}|�", dock)


@pytest.mark.parametrize(("link", "options"), SOURCES)
def test_the_journey_has_a_finding_at_each_stop(scene_at, link, options):
    start = scene_at(link, **options)
    for number, stop in enumerate(STOPS, start=1):
        scene = replace(start, state=replace(start.state, journey=number))
        assert stop.finding(scene) in draw_panel(scene, "tour.view.dock")


def test_the_steps_name_the_sizes_of_the_model_in_use(scene_at):
    text = draw_panel(scene_at("tour=13", tiny=True), "tour.view.dock")
    assert "from 40 numbers to 72" in text


@pytest.mark.parametrize(
    ("link", "finding", "words"),
    [
        ("", readouts.best_guess, "␣visualize, at 54.6%"),
        ("", readouts.token_id, "the id 284"),
        ("t=1&p=0.9", readouts.survivors, "Candidates left: 294."),
        ("t=1", readouts.odds, "by 0.77"),
        ("t=0", readouts.odds, "at 100%"),
        ("token=1", readouts.visible_tokens, "gives itself 100%"),
        ("block=5&head=12", readouts.strongest_source, "from ␣users"),
        ("head=2", readouts.head_share, "65 to 128 of the 768"),
        ("token=5", readouts.true_next, "its rank is 1."),
    ],
)
def test_findings_agree_with_gpt2s_known_values(scene_at, link, finding, words):
    assert words in finding(scene_at(link)).striptags()
