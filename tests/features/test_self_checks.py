import math
import re
from dataclasses import replace

import numpy as np
import pytest
from htpy import fragment
from markupsafe import Markup

from tests.markup import draw, values_of, with_state, words_of
from tpath_browser.app.events import Pressed
from tpath_browser.app.link import read_link
from tpath_browser.app.update import update
from tpath_browser.features.lesson import CHAPTERS, SPLIT
from tpath_browser.features.quiz import PROGRESS, QUESTION, SUBJECTS
from tpath_browser.features.quiz.answers import RIGHT, checksum, read_answers, write_answers
from tpath_browser.features.quiz.question import Choice, Question
from tpath_browser.features.quiz.subject import name_of, subject
from tpath_browser.features.quiz.syllabus import CHECKS, score
from tpath_browser.ui.panels import draw_panel

NAMES = [check.name for check in CHECKS]
SOURCES = [
    ("lang=en", "gpt2"),
    ("lang=ar", "arabic"),
    ("lang=en", "arabic"),
    ("lang=ar&source=course", "tiny"),
    ("lang=en&source=course", "tiny"),
    ("lang=ar&text=I think the keys to the old cabinet are", "gpt2"),
    ("lang=ar&text=Not recorded, and no model is loaded", "gpt2"),
    ("lang=en&text=تصوير البيانات يمكّن المستخدمين من", "gpt2"),
    ("lang=ar&source=model", "tiny"),
    ("lang=en&text=واحد اثنان ثلاثة واحد اثنان", "tiny"),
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


@pytest.mark.parametrize(("link", "model"), SOURCES)
def test_the_answers_follow_from_the_numbers_in_the_questions(scene_at, link, model):
    def numbers(node):
        found = re.findall(r"−?\d+\.\d+", text(node))
        return [float(number.replace("−", "-")) for number in found]

    asked = exercises(scene_at(link, model=model))
    assert numbers(asked["residual"].right.label) == pytest.approx(
        [sum(numbers(asked["residual"].words))]
    )
    (x,) = numbers(asked["gelu"].words)
    gelu = x * (1 + math.erf(x / math.sqrt(2))) / 2
    assert numbers(asked["gelu"].right.label) == pytest.approx([gelu], abs=0.011)
    best = int(np.argmax(numbers(asked["match"].given))) + 1
    assert text(asked["match"].right.label).endswith(f" {best})")


@pytest.mark.parametrize(("link", "model"), SOURCES)
def test_each_question_has_distinct_choices_feedback_and_a_valid_link(
    scene_at, program_of, link, model
):
    scene, program = scene_at(link, model=model), program_of(model)
    for number, (name, question) in enumerate(exercises(scene).items(), start=1):
        choices = question.choices(RIGHT, name)
        assert len({text(choice.label) for choice in choices.values()}) == len(choices) >= 3
        mistake = next(choice for choice in choices if choice != RIGHT)
        about = name_of(subject(scene))
        answer = Pressed("answer", {"number": str(number), "choice": mistake, "subject": about})
        state = update(scene.state, answer, program)
        panel = draw_panel(replace(scene, state=state), "quiz.view.checks")
        marked = dict(re.findall(r'data-choice="([^"]*)" data-verdict="(\w+)"', panel))
        assert marked == {RIGHT: "right", mistake: "wrong"}
        assert choices[mistake].feedback in panel
        (view,) = values_of("data-view", panel)
        seen = update(state, Pressed("see-answer", {"view": view}), program)
        values, problems = read_link(view, program.keys)
        assert (problems, {key: seen[key] for key in values}) == ([], values)


@pytest.mark.parametrize(
    "link", ["lang=ar", "lang=ar&source=course", "model=arabic&text=هذا هو البيت الكبير"]
)
def test_an_answers_link_opens_the_same_prompt_in_a_new_tab(scene_at, link):
    scene = scene_at(link, model="arabic")
    progress = write_answers(dict.fromkeys(NAMES, RIGHT))
    answered = with_state(scene, {PROGRESS: progress, QUESTION: NAMES.index("residual") + 1})
    (address,) = values_of("href", draw_panel(answered, "quiz.view.checks"))
    opened = scene_at(address, model="arabic")
    assert (opened.run.ids, opened.state.problems) == (scene.run.ids, ())


def test_a_mistake_that_reads_like_the_right_answer_is_not_offered():
    wrong = {"same": Choice("1", ""), "other": Choice("2", ""), "again": Choice("2", "")}
    choices = Question("", Choice("1", ""), wrong, {}).choices(RIGHT, "seed")
    assert choices.keys() == {RIGHT, "other"}


def test_the_right_choice_stands_in_every_place(scene_at):
    asked = exercises(scene_at()).items()
    assert {list(each.choices(RIGHT, name)).index(RIGHT) for name, each in asked} == {0, 1, 2, 3}


def test_nothing_gives_the_answer_away_before_it_is_given(scene_at):
    panel = draw_panel(scene_at("question=10", model="tiny"), "quiz.view.checks")
    assert 'data-verdict="right"' not in panel
    assert "gauged" not in panel


def test_unknown_questions_are_kept_and_not_counted():
    stored = '{"version":2,"answers":{"mask":"right","newer":"right"},"more":1}'
    assert score(stored) == (1, 1, len(CHECKS))
    assert "newer" in read_answers(stored)


@pytest.mark.parametrize("stored", ["", "{", "[]", "7", '{"answers":3}', '{"answers":{"mask":1}}'])
def test_unreadable_progress_is_no_progress(stored):
    assert read_answers(stored) == {}


def test_every_self_check_ends_exactly_one_chapter():
    assert sorted(name for chapter in CHAPTERS for name in chapter.checks) == sorted(NAMES)


@pytest.mark.parametrize("names", [each.checks for each in CHAPTERS if each.checks], ids=" ".join)
def test_a_chapter_asks_scores_and_retries_only_its_own(scene_at, names):
    elsewhere = next(number for number, name in enumerate(NAMES, start=1) if name not in names)
    progress = write_answers(dict.fromkeys(NAMES, RIGHT) | {names[0]: "mistaken"})
    scene = with_state(
        scene_at("source=course", model="tiny"), {PROGRESS: progress, QUESTION: elsewhere}
    )
    panel = draw_panel(scene, ":".join(["quiz.view.checks", *names]))
    offered = [*values_of("data-question", panel), *re.findall(r'set="question=(\d+)', panel)]
    assert {NAMES[int(number) - 1] for number in offered} == set(names)
    assert f"Your score: {len(names) - 1} of {len(names)}." in panel.striptags()
    assert set(values_of("data-questions", panel)[0].split()) == set(names)


def answered_wrongly(scene, program, number, own_text):
    """What is kept of the first wrong choice. An example is known again without the tab's help."""
    markup = draw(with_state(scene, {QUESTION: number}), "quiz.view.checks")
    choice = next(name for name in values_of("data-choice", markup) if name != RIGHT)
    data = {"number": number, "choice": choice, "subject": values_of("data-subject", markup)[0]}
    state = update(scene.state, Pressed("answer", data), program)
    assert "text" not in state[PROGRESS], "what outlasts the tab must hold no text"
    return {PROGRESS: state[PROGRESS], QUESTION: number, SUBJECTS: state[SUBJECTS] * own_text}


def choices_of(markup):
    return [words_of(each) for each in re.findall(r'<button class="choice".*?</button>', markup)]


@pytest.mark.parametrize("number", [3, 7, 15])
@pytest.mark.parametrize(
    "now", ["source=course", "text=واحد اثنان ثلاثة واحد اثنان", "model=arabic"]
)
@pytest.mark.parametrize(
    "then", ["", "source=course", "model=arabic&text=كتب الطالب الدرس في البيت"]
)
def test_what_was_asked_stays_when_the_prompt_changes(then, now, number, scene_at, program_of):
    asked = scene_at(then)
    answered = answered_wrongly(asked, program_of("gpt2"), number, "text" in then)
    shown, later = (
        draw(with_state(scene, answered), "quiz.view.checks") for scene in (asked, scene_at(now))
    )
    assert any("Your answer" in choice for choice in choices_of(shown))
    assert choices_of(later) == choices_of(shown)
    assert ("You answered this about" in later) == (now != then)


@pytest.mark.parametrize(
    "subject",
    ["", "compressed model=tiny&text=abcde", "exact model=gone", "exact text=%", "exact model=tiny"
     "&text=abcde&added=99999"],
)  # fmt: skip
def test_no_choice_is_called_the_students_if_its_numbers_cannot_be_had(subject, scene_at):
    progress = write_answers({"top-k": "unchanged"}, {"top-k": checksum(subject)})
    scene = with_state(
        scene_at("source=course", model="tiny"),
        {PROGRESS: progress, QUESTION: 15, SUBJECTS: [subject]},
    )
    words = words_of(draw(scene, "quiz.view.checks"))
    assert "Your answer" not in words
    assert "perhaps about another text" in words and "Not quite." in words


def test_seeing_an_answer_keeps_the_tokenizers_text(scene_at, program_of):
    scene = with_state(
        scene_at("split=mine"), {PROGRESS: write_answers(dict.fromkeys(NAMES, RIGHT))}
    )
    for number in range(1, len(NAMES) + 1):
        markup = draw(with_state(scene, {QUESTION: number}), "quiz.view.checks")
        press = Pressed("see-answer", {"view": values_of("data-view", markup)[0]})
        assert update(scene.state, press, program_of("gpt2"))[SPLIT] == "mine"
