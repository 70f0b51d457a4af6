import re

import pytest

from tests.markup import OFFER, WORKING, draw, words_of
from tpath_browser.app.events import Changed, Pressed
from tpath_browser.app.update import update
from tpath_browser.build.pages.scenes import ready_scene
from tpath_browser.features.page.next_token import next_token
from tpath_browser.features.tour import readouts
from tpath_browser.features.tour.journey_steps import STOPS
from tpath_browser.features.tour.tour_steps import STEPS

DOCK = "tour.view.dock"
sources = pytest.mark.parametrize(
    ("link", "model", "live"),
    [
        ("lang=en", "gpt2", False),
        ("lang=ar&source=course", "tiny", False),
        ("lang=ar", "arabic", False),
        ("lang=ar&text=تصوير البيانات يمكّن المستخدمين من", "gpt2", False),
        ("lang=ar&source=model", "tiny", False),
        ("lang=en&text=a", "tiny", True),
    ],
)


def finding(scene):
    """The dock's words about the numbers, or None if it has none."""
    found = re.search(r'class="dock-finding"><p>(.*?)</p>.*data-provenance', draw(scene, DOCK))
    return found and words_of(found[1])


def assert_has_a_finding(scene):
    assert finding(scene)
    assert not re.search(rf"\bnan\b|\{{\w+\}}|\ufffd|{OFFER}|{WORKING}", draw(scene, DOCK))


@sources
def test_each_step_can_be_done_and_then_says_what_was_found(
    scene_at, program_of, link, model, live
):
    def after(scene, event):
        return ready_scene(update(scene.state, event, program_of(model)), scene.library)

    start = scene_at(link, model=model, live=live)
    for number, step in enumerate(STEPS, start=1):
        scene = after(start, Pressed("tour-step", {"value": str(number)}))
        assert finding(scene) is None, step.title
        match step.task.control(scene):
            case {"data-set": change}:
                event = Changed(change)
            case {"data-action": "generate"}:
                event = next_token(scene, luck=0)
            case {"data-action": action}:
                event = Pressed(action)
        assert_has_a_finding(after(scene, event))


@pytest.mark.parametrize(
    ("step", "change"),
    [
        (1, "token=6"),  # the last is no earlier token
        (2, "open=mlp"),
        (4, "token=2"),
        (5, "block=1"),  # the one that was shown already
        (8, "head=1"),
        (9, "open=mlp"),
        (12, "block=11"),
        (15, "t=2"),
        (16, "t=0.5"),
        (17, "k=3"),
        (18, "k=2"),
        (20, "block=1"),
    ],
)
def test_another_change_does_not_do_the_task(step, change, scene_at):
    assert finding(scene_at(f"source=course&tour={step}&{change}", model="tiny")) is None


@sources
def test_the_journey_has_its_own_finding_at_each_stop(scene_at, link, model, live):
    stops = range(1, len(STOPS) + 1)
    scenes = [scene_at(f"{link}&journey={stop}", model=model, live=live) for stop in stops]
    for scene in scenes:
        assert_has_a_finding(scene)
    assert len(set(map(finding, scenes))) == len(STOPS)


def test_the_steps_name_the_sizes_of_the_model_in_use(scene_at):
    assert "from 40 numbers to 72" in draw(scene_at("tour=13", model="tiny"), DOCK)


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("journey=1", "the id 284"),
        ("journey=5&block=5&head=12", "most to ␣users"),
        ("journey=10", "␣visualize, with a 54.6% chance"),
        ("tour=8&block=5&head=12", "most to ␣users"),
        ("tour=9&token=1", "gives itself 100%"),
        ("tour=10&head=2", "65 to 128 of the 768"),
        ("tour=15&t=1", "by 0.77"),
        ("tour=18&t=1&p=0.9", "Candidates left: 294."),
        ("tour=20&token=5", "its rank is 1."),
    ],
)
def test_findings_agree_with_gpt2s_known_values(scene_at, link, words):
    assert words in finding(scene_at(link))


def test_at_temperature_0_the_leader_has_it_all(scene_at):
    assert "a 100% chance" in readouts.odds(scene_at("t=0", model="tiny")).striptags()
