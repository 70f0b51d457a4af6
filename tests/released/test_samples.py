import pytest

from tests.markup import draw, values_of, with_state
from tests.released import COURSES, FOLDER, LINKS, STORED
from tpath_browser.app.events import Opened
from tpath_browser.app.prompt import opening_head, typed_ids
from tpath_browser.app.readers import written
from tpath_browser.app.state import State
from tpath_browser.app.update import update
from tpath_browser.build.course import read_course
from tpath_browser.build.models.prepare import ARABIC_MODEL, prepare_model
from tpath_browser.features.quiz import PROGRESS, QUESTION
from tpath_browser.features.quiz.answers import RIGHT, read_answers, write_answers
from tpath_browser.features.quiz.syllabus import CHECKS, score
from tpath_browser.features.tour.tour_steps import STEPS

# What a link that lacks these keys showed.
DEFAULTS = {
    "block": "1",
    "head": "1",
    "t": "0.8",
    "k": "5",
    "kind": "previous",
    "code": "attention",
}


def is_bare_arabic(sample):
    return sample["view"]["source"] == "course" and "source=" not in sample["typed"]


def assert_opens_as_it_did(link, sample, program_of):
    """The course example is the same in every edition, so it needs no GPT-2."""
    on_course = sample["view"]["source"] == "course"
    program = program_of("tiny" if on_course else "gpt2")
    state = update(State(), Opened(link), program)
    model, keys = program.model(state), program.keys
    block, head = opening_head(state, model)
    shown = {"block": str(block + 1), "head": str(head + 1)}
    shown |= {name: written(state[keys[name]]) for name in ("t", "k", "kind", "code")}
    shown |= {key.name: written(value) for key, value in state.held.items() if key.read}
    shown |= {"lang": state.lang, "source": state.source}
    if "value" in shown:
        shown["value"] = list(state[keys["value"]])
    if "off" in shown:
        shown["off"] = sorted(map(list, state.off))
    assert state.problems == ()
    # A question was further down the one page, and now has a screen.
    place = {"section": "check"} if "question" in sample["view"] else {}
    assert shown == DEFAULTS | place | sample["view"]
    assert [*typed_ids(state, model), *state.added * (not on_course)] == sample["ids"]


@pytest.mark.parametrize("sample", LINKS, ids=lambda sample: sample["typed"])
def test_a_link_opens_as_it_did(sample, program_of):
    assert_opens_as_it_did(sample["written"], sample, program_of)
    typed = sample["typed"] + "&source=course" * is_bare_arabic(sample)
    assert_opens_as_it_did(typed, sample, program_of)


@pytest.mark.parametrize("sample", list(filter(is_bare_arabic, LINKS)), ids=lambda s: s["typed"])
def test_a_bare_arabic_link_opens_its_view_on_the_arabic_model(sample, program_of):
    program = program_of("gpt2")
    state = update(State(), Opened(sample["typed"]), program)
    expected = sample["view"] | {"source": "model", "model": "arabic"}
    assert state.problems == ()
    assert {name: written(state[program.keys[name]]) for name in expected} == expected


def test_a_number_in_a_link_is_still_the_same_step_or_question():
    assert [check.name for check in CHECKS][: len(STORED["questions"])] == STORED["questions"]
    assert [step.title for step in STEPS][: len(STORED["tour_steps"])] == STORED["tour_steps"]


@pytest.mark.parametrize("name", COURSES)
def test_a_course_file_means_what_it_did(name, tiny_folder):
    course, meant = read_course(FOLDER / "courses" / f"{name}.toml"), COURSES[name]
    assert (course.titles, course.language) == (meant["titles"], meant["language"])
    assert course.prompts == (meant["prompts"] and tuple(meant["prompts"]))
    if course.prompts:
        first, arabic = (
            prepare_model(folder, course.prompts, live=False).card
            for folder in (str(tiny_folder), ARABIC_MODEL)
        )
        assert first.examples == course.prompts
        assert not any(text.isascii() for text in arabic.examples)


visits = pytest.mark.parametrize("visit", STORED["visits"], ids=range(len(STORED["visits"])))


@visits
def test_stored_answers_give_the_same_score(visit):
    result = score(visit["progress"])
    for name in ("right", "answered", "complete", "percent"):
        assert getattr(result, name) == visit[name]
    assert write_answers(read_answers(visit["progress"])) == visit["progress"]


@visits
def test_each_stored_answer_is_shown_with_its_verdict(visit, scene_at):
    scene = scene_at("source=course", model="tiny")
    for name, choice in read_answers(visit["progress"]).items():
        number = STORED["questions"].index(name) + 1
        answered = with_state(scene, {PROGRESS: visit["progress"], QUESTION: number})
        feedback = draw(answered, "quiz.view.checks").partition('class="feedback"')[2]
        assert values_of("data-verdict", feedback) == ["right" if choice == RIGHT else "wrong"]
        assert choice in (RIGHT, *CHECKS[number - 1].make(scene).wrong)


@visits
def test_the_place_that_an_lms_kept_opens_as_it_did(visit, program_of):
    assert_opens_as_it_did(visit["link"], visit, program_of)
