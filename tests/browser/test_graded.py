"""The self-checks inside an LMS, with scorm-again as the LMS."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_scorm import launch, leave, package, player  # noqa: F401 - fixtures
from tpath_browser.features.quiz.syllabus import CHECKS


def answer(lesson, choice):
    lesson.locator(choice).first.click()
    lesson.click(".checks .onward")


def test_the_lms_gets_the_score_and_the_student_resumes(player):  # noqa: F811
    lesson = launch(player, {})
    lesson.click("nav [data-set='section=check']")
    answer(lesson, ".choice[data-choice=right]")
    answer(lesson, ".choice:not([data-choice=right])")
    record = leave(player)
    assert float(record["core"]["score"]["raw"]) == pytest.approx(100 / len(CHECKS), abs=0.01)
    assert record["core"]["lesson_status"] == "incomplete"
    assert player.evaluate("localStorage.getItem('tpath-progress')") is None

    lesson = launch(player, {"suspend_data": record["suspend_data"]})
    expect(lesson.locator(".exercise")).to_have_attribute("data-question", "3")
    for _ in CHECKS[2:]:
        answer(lesson, ".choice[data-choice=right]")
    core = leave(player)["core"]
    assert float(core["score"]["raw"]) == pytest.approx(100 - 100 / len(CHECKS), abs=0.01)
    assert core["lesson_status"] == "completed"
