"""What any change does to the rest of the state: resets, ranges, refusals and the weights."""

import pytest

from tests.app.happenings import ARRIVED, press, typed, view_of
from tpath_browser.app.events import Entered, Noted, Opened
from tpath_browser.app.link import fragment, to_link
from tpath_browser.app.state import Problem, State
from tpath_browser.features.lesson import CHUNK, CORPUS, MERGE, MERGES, SPLIT
from tpath_browser.features.quiz import PROGRESS

INTO_THE_PROMPT = "token=2&word=1&value=q.1.1.1.1&candidate=7&versus=8&chunk=1&merge=1"
BESIDE_IT = {"lang": "en", "block": 2, "head": 3, "t": 2, "seed": 1, "open": "mlp"}


def test_a_state_never_changes(play):
    before = play("block=2")
    assert (play(before, "block=3").block, before.block) == (3, 2)
    with pytest.raises(AttributeError):
        before.block = 3
    with pytest.raises(TypeError):
        before.held[State.block] = 3


@pytest.mark.parametrize(
    ("event", "prompt"),
    [
        ("text=xyz", {"text": "xyz"}),
        ("text=", {}),
        ("source=course", {"source": "course"}),
        ("model=arabic", {"model": "arabic"}),
        (press("add-token", token=9, after=1), {"text": "abc", "added": (5, 9)}),
        (press("undo"), {"text": "abc"}),
    ],
)
def test_another_prompt_resets_what_pointed_into_the_old_one(event, prompt, play):
    start = f"text=abc&added=5&{INTO_THE_PROMPT}&{fragment(**BESIDE_IT)}"
    assert play(start).problems == ()
    state = play(start, Noted({State.hover: 1}), event)
    assert (view_of(state), state.hover) == (BESIDE_IT | prompt, None)


def test_a_switch_keeps_the_prompt_and_the_selection(play):
    start = play(f"text=abc&added=5&{INTO_THE_PROMPT}")
    assert view_of(play(start, "off=m1", "off=")) == view_of(start)


def test_the_course_example_has_no_parts_and_no_other_text(play):
    assert play("off=m1", "source=course").off == frozenset()
    assert play("source=course", "off=m1").source == "model"
    assert play("source=course", "text=abc").source == "model"


def test_top_k_and_top_p_replace_each_other(play):
    assert view_of(play("k=9", "p=0.5")) == {"lang": "en", "p": 0.5}
    assert view_of(play("p=0.5", Entered("k", "5"))) == {"lang": "en"}


def test_the_lessons_steps_follow_their_texts(play):
    start = play("split=ab&chunk=1&merge=1&corpus=aa&merges=2")
    keys = (SPLIT, CHUNK, MERGE, CORPUS, MERGES)
    for event, expected in [
        (Entered("split", ""), ["", None, None, "aa", 2]),
        ("chunk=2", ["ab", 2, None, "aa", 2]),
        (Entered("corpus", "bb"), ["ab", 1, 1, "bb", None]),
    ]:
        assert [play(start, event)[key] for key in keys] == expected


@pytest.mark.parametrize("text", ["a\ud800", "a" * 10_001], ids=["surrogate", "flood"])
def test_a_field_may_hold_what_no_link_can(text, play):
    state = play("", Entered("split", text))
    assert (state[SPLIT], to_link(state)) == (text, "lang=en&source=model")


def test_what_another_model_lacks_goes_without_a_word(play):
    state = play("source=course&block=12&head=5&k=1000", press("choose-source", source="model"))
    assert (view_of(state), state.problems) == ({"lang": "en", "head": 5}, ())


def test_the_course_example_takes_one_drawn_token_of_its_own(play):
    assert play("source=course&added=38350").added == (38350,)
    for added in ("7", "38350,38350"):
        assert play(f"source=course&added={added}").problems == (Problem("link", f"added={added}"),)


@pytest.mark.parametrize(
    ("link", "text", "problem"),
    [
        ("text=abc", "", Problem("empty")),
        ("text=abc", "a" * 257, Problem("tokens", size=257, limit=256)),
        ("text=abc", "a" * 10_001, Problem("characters", size=10_001, limit=10_000)),
        ("source=course", "ab\ud800", Problem("surrogate", "U+D800", size=3)),
        ("lang=ar", " \u200fـَ ", Problem("blank")),
    ],
    ids=["empty", "tokens", "characters", "surrogate", "blank"],
)
def test_a_refused_text_waits_in_the_box_and_changes_nothing(link, text, problem, play):
    start = play(f"{link}&token=2")
    state = play(start, typed(text), press("run"))
    assert (view_of(state), state.draft, state.problems) == (view_of(start), text, (problem,))


def test_a_text_that_is_too_long_for_another_model_stays_with_its_own(play):
    text = "a1" * 100
    state = play(f"text={text}", press("choose-source", source="model", model="arabic"))
    (problem,) = state.problems
    assert (state.model, state.text, problem.cause, problem.limit) == (None, text, "tokens", 128)


def test_a_problem_stays_until_the_student_does_something(play):
    start = play("colour=red")
    assert play(start, typed("a"), ARRIVED).problems == (Problem("link", "colour=red"),)
    assert play(start, "block=2").problems == play(start, Opened("")).problems == ()


def test_a_link_replaces_the_view_and_keeps_what_is_the_students(play):
    start = play("text=abc&block=2", press("load-model"), ARRIVED, Noted({PROGRESS: "kept"}))
    state = play(start, Opened("head=2"))
    assert view_of(state) == {"lang": "en", "head": 2}
    assert (state.live, state[PROGRESS], state.own_text) == ("ready", "kept", "abc")


def test_each_visit_to_a_section_counts_so_that_the_page_goes_there_again(play):
    start = play("section=lens")
    assert play(start, "section=lens").visits == start.visits + 1
    assert play(start, "block=2").visits == start.visits


def test_only_a_small_models_weights_come_unasked(play):
    links = ("lang=ar", "model=arabic&source=course", "text=abc")
    assert [play(link).live for link in links] == ["loading", "absent", "absent"]


def test_one_models_weights_never_count_for_another(play):
    assert play("lang=ar", ARRIVED, "model=").live == "absent"
    assert play("", press("load-model"), ARRIVED, "model=arabic").live == "loading"
    assert play("", press("load-model"), ARRIVED, "source=course", "text=abc").live == "ready"
