import html
import math
import re
from dataclasses import replace

import numpy as np
import pytest
from htpy import fragment
from markupsafe import Markup

from tpath_browser.app.link import changed
from tpath_browser.features.quiz.answers import RIGHT, read_answers, write_answers
from tpath_browser.features.quiz.syllabus import CHECKS, score, subject
from tpath_browser.ui.panels import draw_panel

NAMES = [check.name for check in CHECKS]
SOURCES = [
    ("lang=en", False),
    ("lang=ar", False),
    ("lang=en&source=course", False),
    ("lang=ar&text=I think the keys to the old cabinet are", False),
    ("lang=ar&text=Not recorded, and no model is loaded", False),
    ("lang=en&text=تصوير البيانات يمكّن المستخدمين من", False),
    ("lang=ar&source=model", True),
    ("lang=en&text=واحد اثنان ثلاثة واحد اثنان", True),
]


def text(node):
    return Markup(fragment[node]).striptags()


def exercises(scene):
    return {check.name: check.make(subject(scene)) for check in CHECKS}


def test_gpt2s_answers_match_the_published_and_the_reference_values(scene_at):
    answers = {name: text(each.right.label) for name, each in exercises(scene_at()).items()}
    whole = {"loop": "9", "arabic": "33", "size": "4,608", "axes": "144", "alone": "1"}
    fixed = {"norm": "1.00", "mask": "0%", "first": "100%", "greedy": "1", "top-p": "3"}
    assert (whole | fixed).items() <= answers.items()

    logits = np.array([-135.935, -136.705, -137.140, -137.668, -137.687])  # from transformers
    hot, two = np.exp(logits / 2), np.exp(logits[:2])
    assert float(answers["temperature"][:-1]) == pytest.approx(100 * hot[0] / hot.sum(), abs=0.1)
    assert float(answers["top-k"][:-1]) == pytest.approx(100 * two[1] / two.sum(), abs=0.1)


@pytest.mark.parametrize(("link", "tiny"), SOURCES)
def test_the_answers_follow_from_the_numbers_in_the_questions(scene_at, link, tiny):
    def numbers(node):
        found = re.findall(r"−?\d+\.\d+", text(node))
        return [float(number.replace("−", "-")) for number in found]

    asked = exercises(scene_at(link, tiny=tiny))
    assert numbers(asked["residual"].right.label) == pytest.approx(
        [sum(numbers(asked["residual"].question))]
    )
    (x,) = numbers(asked["gelu"].question)
    gelu = x * (1 + math.erf(x / math.sqrt(2))) / 2
    assert numbers(asked["gelu"].right.label) == pytest.approx([gelu], abs=0.011)
    best = int(np.argmax(numbers(asked["match"].given))) + 1
    assert text(asked["match"].right.label).endswith(f" {best})")


@pytest.mark.parametrize(("link", "tiny"), SOURCES)
def test_each_question_has_distinct_choices_feedback_and_a_valid_link(scene_at, link, tiny):
    scene = scene_at(link, tiny=tiny)
    for number, (name, exercise) in enumerate(exercises(scene).items(), start=1):
        choices = exercise.choices(RIGHT, name)
        assert RIGHT in choices
        assert len({text(choice.label) for choice in choices.values()}) == len(choices) >= 3

        mistake = next(choice for choice in choices if choice != RIGHT)
        state = replace(scene.state, question=number, progress=write_answers({name: mistake}))
        panel = draw_panel(replace(scene, state=state), "quiz.view.checks")
        assert choices[mistake].feedback in panel
        values, problems = read_fragment(html.unescape(re.search(r'href="(.*?)"', panel)[1]))
        assert not problems
        assert not out_of_range(changed(state, values), scene.edition, scene.model.tokenizer)


def test_the_right_choice_stands_in_every_place(scene_at):
    asked = exercises(scene_at()).items()
    assert {list(each.choices(RIGHT, name)).index(RIGHT) for name, each in asked} == {0, 1, 2, 3}


def test_nothing_gives_the_answer_away_before_it_is_given(scene_at):
    panel = draw_panel(scene_at("question=10"), "quiz.view.checks")
    assert 'data-verdict="right"' not in panel
    assert "gauged" not in panel


def test_progress_from_the_first_release_still_opens():
    stored = '{"version":1,"answers":{"pass":"right","residual":"replaced","top-p":"right"}}'
    assert score(stored) == (2, 3)
    assert write_answers(read_answers(stored)) == stored
    released = "pass loop arabic position size axes residual norm match mask first alone gelu"
    assert set(NAMES) >= {*released.split(), "temperature", "top-k", "top-p", "greedy"}


def test_unknown_questions_are_kept_and_not_counted():
    stored = '{"version":2,"answers":{"mask":"right","newer":"right"},"more":1}'
    assert score(stored) == (1, 1)
    assert "newer" in read_answers(stored)


@pytest.mark.parametrize("stored", ["", "{", "[]", "7", '{"answers":3}', '{"answers":{"mask":1}}'])
def test_unreadable_progress_is_no_progress(stored):
    assert read_answers(stored) == {}
