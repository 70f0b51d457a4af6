"""No control loses what a student has typed: it stays in the box, or waits in the menu."""

import pytest

from tests.app.happenings import press, typed
from tpath_browser.app.events import Opened
from tpath_browser.app.link import fragment
from tpath_browser.app.prompt import prompt_text

OWN = "نصي أنا"
COURSE, MODEL = (press("choose-source", source=source) for source in ("course", "model"))
ARABIC = press("choose-source", source="model", model="arabic")
CONTROLS = {
    "the course example": [COURSE],
    "there and back": [COURSE, MODEL],
    "another model": [ARABIC],
    "a link to another model": ["model=arabic"],
    "Arabic": [press("language", lang="ar")],
    "English": [press("language", lang="en")],
    "the first example": ["text="],
    "two examples": [fragment(text="هذا هو البيت"), fragment(text="هذه هي المدينة")],
    "a text of the lesson": [fragment(text="هذه هي المدينة التي")],
    "a slide's link": [Opened("text=from a slide")],
    "the tour": [press("start-tour"), press("tour-step", value=2)],
    "the whole tour": [press("start-tour"), press("finish-tour")],
    "the journey": [press("start-journey")],
    "an answer's view": [press("see-answer", view="source=course&block=1")],
    "a switch": ["off=pos"],
    "a slider": ["t=2"],
}
is_run = pytest.mark.parametrize("run", [[], [press("run")]], ids=["typed", "run"])


def in_the_box(state, program):
    return prompt_text(state, program.model(state)) if state.draft is None else state.draft


@is_run
@pytest.mark.parametrize("link", ["lang=en", "lang=ar", "source=course"])
@pytest.mark.parametrize("control", CONTROLS)
def test_it_survives_any_control(control, link, run, play, program):
    state = play(link, typed(OWN), *run, *CONTROLS[control])
    assert OWN in (in_the_box(state, program), state.own_text)


@is_run
@pytest.mark.parametrize(
    "control", ["there and back", "another model", "Arabic", "the whole tour", "a slider"]
)
def test_it_is_still_in_the_box(control, run, play, program):
    assert in_the_box(play("", typed(OWN), *run, *CONTROLS[control]), program) == OWN


@is_run
def test_an_example_takes_the_box_and_never_counts_as_the_students(run, play, program, edition):
    example = edition.models[0].examples[1]
    state = play("", typed(OWN), *run, fragment(text=example))
    assert (in_the_box(state, program), state.own_text) == (example, OWN)
    assert play(state, fragment(text=state.own_text)).text == OWN


def test_another_language_keeps_the_model_that_a_text_was_typed_for(play):
    assert play("lang=ar", typed(OWN), press("language", lang="en")).model == "arabic"


def test_the_tour_sets_aside_only_a_text_that_has_no_numbers(play):
    start = play("text=abc", press("start-tour"))
    assert (start.text, play(start, press("leave-tour")).text) == (None, "abc")
    assert play(start, "text=xyz", press("leave-tour")).text == "xyz"
    assert play("model=arabic&text=abc", press("start-tour")).text == "abc"
