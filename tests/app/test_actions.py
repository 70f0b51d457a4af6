"""Every feature's actions, through `update`."""

import pytest

from tests.app.happenings import ARRIVED, press, typed, view_of
from tpath_browser.app.events import Changed, Noted, Opened
from tpath_browser.app.state import State
from tpath_browser.features.console import DRAFTS, EXERCISE
from tpath_browser.features.embed import CAME_FROM
from tpath_browser.features.lab.number import DRAWER, TRAIL
from tpath_browser.features.page import MOST_WRITTEN, WRITING
from tpath_browser.features.page.escape import way_out
from tpath_browser.features.path import OPEN
from tpath_browser.features.quiz import ASKED_IN, PROGRESS, QUESTION
from tpath_browser.features.quiz.answers import read_answers
from tpath_browser.features.registry import screen_of
from tpath_browser.features.tour import JOURNEY, LEFT_AT, PLAYING, TOUR
from tpath_browser.features.tour.journey_steps import STOPS
from tpath_browser.features.tour.tour_steps import STEPS

LAST_STEP, LAST_STOP = len(STEPS), len(STOPS)
# A link, what then happens, and the link of the view that results.
VIEWS = [
    ("source=course&token=2", [press("run")], "source=course&token=2"),
    ("text=abc&added=5", [press("run")], "text=abc&added=5"),
    ("text=abc", [press("run", text="xyz")], "text=xyz"),
    ("source=course&token=2", [typed("abc"), press("run")], "text=abc"),
    ("text=abc&off=m1", [press("choose-source", source="course")], "source=course"),
    ("text=abc", [press("choose-source", source="model", model="arabic")], "model=arabic&text=abc"),
    ("model=arabic", [press("choose-source", source="model")], ""),
    ("lang=en", [press("language", lang="ar")], "lang=ar&model=arabic"),
    ("lang=ar", [press("language", lang="en")], "lang=en"),
    ("text=abc&added=5", [press("language", lang="ar")], "lang=ar&text=abc&added=5"),
    ("off=m1", [press("language", lang="ar")], "lang=ar&off=m1"),
    ("source=course&added=38350", [press("language", lang="ar")], "lang=ar&source=course"),
    ("added=5&token=1", [press("add-token", token=6, after=1)], "added=5,6"),
    ("added=5,6", [press("add-token", token=7, after=1)], "added=5,7"),
    ("added=5,6", [press("undo")], "added=5"),
    ("", [press("undo")], ""),
    ("", [press("next-block")], "block=2"),
    ("block=3", [press("next-block")], "block=1"),
    ("", [press("previous-block")], "block=3"),
    ("source=course", [press("previous-block")], "source=course&block=12"),
    ("head=4", [press("next-head")], "head=5"),
    ("head=5", [press("next-head")], "head=1"),
    ("", [press("previous-head")], "head=5"),
    ("open=qkv", [press("expand", expands="mlp")], "open=mlp"),
    ("open=mlp", [press("expand", expands="mlp")], ""),
    ("split=&chunk=1", [press("split-the-prompt")], ""),
    ("t=2&block=2&token=1&open=mlp&seed=1", [press("start-tour")], "tour=1&section=path&seed=1"),
    ("tour=2&p=0.5", [press("tour-step", value=3)], "tour=3&section=path&open=embedding"),
    ("tour=2", [press("tour-step", value=0)], "tour=1&section=path"),
    ("tour=2", [press("tour-step", value=99)], f"tour={LAST_STEP}&section=path"),
    ("tour=3", [press("leave-tour")], "section=path&open=embedding"),
    ("tour=3", [press("finish-tour")], "section=check"),
    ("open=mlp&value=q.1.1.1.1&token=2", [press("start-journey")], "journey=1&token=2"),
    ("journey=2", [press("journey-stop", value=3)], "journey=3"),
    ("journey=2", [press("journey-goes-on")], "journey=3"),
    (f"journey={LAST_STOP}", [press("play-journey")], "journey=1"),
    ("journey=2", [press("leave-journey")], ""),
    ("section=check", [press("answer", number=2, choice="right")], "question=2&section=check"),
    ("question=2", [press("retry-wrong", questions="loop")], "section=check"),
    ("question=2", [press("restart-checks")], "section=check"),
    (
        "t=2&head=3&seed=1&section=check",
        [press("see-answer", view="k=2&question=4&section=sampling")],
        "k=2&question=4&seed=1&section=sampling",
    ),
    ("section=stages&block=2", [press("read-on", section="axes")], "section=axes&block=2"),
    ("source=course", [typed("abc"), press("write-on")], "text=abc"),
    ("embed=lens", ["section=path", press("embed-back")], "embed=lens&section=lens"),
    ("embed=lens", [press("embed-back")], "embed=lens"),
    *(
        ("text=abc&block=2", [action], "text=abc&block=2")
        for action in (
            *map(press, ("load-model", "cancel-model", "dismiss", "restore-starter", "stay-here")),
            press("bring-back-answers"),
            press("choose-exercise", exercise="other"),
        )
    ),
]


@pytest.mark.parametrize(
    ("link", "events", "result"), VIEWS, ids=[f"{e[-1].action} at {link}" for link, e, _ in VIEWS]
)
def test_an_action_leads_to_its_view(link, events, result, play):
    state, expected = play(link, *events), play(result)
    assert view_of(state) == view_of(expected)
    assert state.problems == expected.problems == ()


def test_every_action_is_tried_here(program):
    tried = {events[-1].action for _, events, _ in VIEWS}
    assert tried == {name for feature in program.features for name in feature.actions}
    assert len(tried) == sum(len(feature.actions) for feature in program.features)


def test_stepping_starts_from_the_head_that_the_model_opens_at(play, edition):
    card = edition.model("arabic")
    state = play("lang=ar", press("next-block"), press("previous-block"), press("next-head"))
    block, head = card.opening_head
    assert (state.block, state.head) == (block + 1, (head + 1) % card.config.heads + 1)


def test_a_download_starts_once_and_can_be_cancelled(play):
    loading = play("", press("load-model"), Noted({State.loaded: 40}))
    assert (loading.live, play(loading, press("load-model")).loaded) == ("loading", 40)
    cancelled = play(loading, press("cancel-model"))
    assert (cancelled.live, cancelled.loaded) == ("absent", 0)
    assert play(loading, ARRIVED, press("load-model")).live == "ready"


def test_a_small_model_that_did_not_arrive_is_asked_for_again(play):
    failed = play("lang=ar", Noted({State.live: "absent"}))
    assert (failed.live, play(failed, press("load-model")).live) == ("absent", "loading")


def test_a_notice_is_dismissed(play):
    assert play("colour=red", press("dismiss")).problems == ()


def test_the_starter_replaces_only_the_chosen_exercises_code(play):
    state = play("", Noted({DRAFTS: {"a": "1", "b": "2"}}), press("choose-exercise", exercise="b"))
    assert (state[EXERCISE], play(state, press("restore-starter"))[DRAFTS]) == ("b", {"a": "1"})
    assert play(state, *[press("restore-starter")] * 2)[DRAFTS] == state[DRAFTS]
    touched = play(state, press("restore-starter"), Noted({DRAFTS: {"b": "starter, changed"}}))
    assert play(touched, press("restore-starter"))[DRAFTS] == {"b": "2"}


def test_the_tour_goes_on_where_it_was_left_until_it_is_finished(play):
    assert play("tour=7", press("leave-tour"), press("start-tour"))[TOUR] == 7
    assert play("tour=7", press("finish-tour"), press("start-tour"))[TOUR] == 1
    for stored, step in (("4", 4), ("x", 1), ("", 1), ("999", LAST_STEP)):
        assert play("", Noted({LEFT_AT: stored}), press("start-tour"))[TOUR] == step


def test_the_journey_plays_until_it_ends_or_the_student_steps_in(play):
    start = play("", press("start-journey"))
    ended = play(start, *[press("journey-goes-on")] * (LAST_STOP - 1))
    assert (start[PLAYING], ended[PLAYING], ended[JOURNEY]) == (True, False, LAST_STOP)
    assert play(ended, press("play-journey"))[PLAYING]
    for stepping_in in (
        *map(press, ("play-journey", "leave-journey", "start-tour")),
        press("journey-stop", value=3),
    ):
        assert not play(start, stepping_in)[PLAYING], stepping_in


def test_the_first_answer_counts_until_it_is_retried(play):
    answers = [(1, "right"), (7, "replaced"), (7, "right")]
    state = play("", *(press("answer", number=n, choice=choice) for n, choice in answers))
    assert read_answers(state[PROGRESS]) == {"pass": "right", "residual": "replaced"}
    assert state[QUESTION] == 7
    retried = play(state, press("retry-wrong", questions="pass residual"))
    assert read_answers(retried[PROGRESS]) == {"pass": "right"}
    assert read_answers(play(state, press("restart-checks"))[PROGRESS]) == {}


@pytest.mark.parametrize("clearing", [["restart-checks"], ["retry-wrong", "restart-checks"]])
def test_one_press_brings_back_the_answers_that_were_cleared(clearing, play):
    answers = [press("answer", number=n, choice=c, subject=n) for n, c in [(1, "right"), (7, "x")]]
    state = play("", *answers)
    cleared = play(state, *(press(action, questions="pass residual") for action in clearing))
    assert play(cleared, press("bring-back-answers"))[PROGRESS] == state[PROGRESS]


def test_the_drawer_keeps_the_way_that_the_student_came(play):
    first, second, third = "dot.2.1.1.1", "q.2.1.1.1", "ln1.2.1.1"

    def trail(*events):
        deeper = (Changed(f"value={value}", DRAWER) for value in (second, third))
        return list(map(str, play(f"value={first}", *deeper, *events)[TRAIL]))

    assert trail() == trail("t=2") == [first, second]
    assert trail(Changed(f"value={second}", DRAWER)) == trail(Opened(f"value={second}")) == [first]
    assert trail("value=k.1.1.1.1") == trail("value=") == trail("text=abc") == []


def test_an_embedded_part_leads_to_others_and_back_the_same_way(play):
    state, parts = play("embed=check", "section=path", "section=lens"), []
    for _ in range(3):
        parts.append(state.embed)
        state = play(state, press("embed-back"))
    assert (parts, state.embed) == (["lens", "path", "check"], "check")
    assert play("embed=check", "section=path", "section=lens", "section=check")[CAME_FROM] == ()


def test_a_part_within_the_embedded_one_is_no_way_out(play):
    assert play("embed=inside", "section=lens").embed == "inside"
    assert play("", "section=lens").embed is None


def test_the_tour_takes_an_embedded_part_to_the_path_and_the_way_back_ends_it(play):
    touring = play("embed=lens", press("start-tour"))
    back = play(touring, press("embed-back"))
    assert (touring.embed, back.embed, back[TOUR]) == ("path", "lens", None)


def test_escape_closes_one_thing_at_a_time_from_the_top(play):
    state, closed = play("tour=2&section=path&journey=2&open=mlp&value=q.1.1.1.1&token=1"), []
    while way := way_out(state):
        before, state = state, play(state, way.event)
        closed += view_of(before).keys() - view_of(state).keys()
    assert closed == ["value", "journey", "open", "tour", "token"]


def test_a_chapter_retries_only_its_own_wrong_answers(play):
    answers = [(6, "right"), (7, "replaced"), (10, "other")]
    state = play("section=stages", *(press("answer", number=n, choice=c) for n, c in answers))
    retried = play(state, press("retry-wrong", questions="axes residual norm"))
    assert read_answers(retried[PROGRESS]) == {"axes": "right", "mask": "other"}
    assert (retried.section, retried[QUESTION]) == ("stages", None)


def test_the_way_back_to_a_question_lasts_until_it_is_taken_or_declined(play):
    away = play("section=stages", press("see-answer", view="question=7&section=path"))
    assert (away.section, away[ASKED_IN], play(away, "block=2")[ASKED_IN]) == (
        "path",
        "stages",
        "stages",
    )
    stayed = play(away, press("stay-here"))
    assert (view_of(stayed), stayed[ASKED_IN]) == (view_of(away), None)
    assert play(away, "section=stages")[ASKED_IN] is None


def test_reading_on_notes_the_place_and_does_not_send_the_page_there(play):
    start = play("section=stages")
    assert play(start, press("read-on", section="axes")).visits == start.visits
    assert play(start, "section=axes").visits == start.visits + 1


def drawn(*tokens, after=0):
    return [press("add-token", token=token, after=at) for at, token in enumerate(tokens, after)]


def test_writing_goes_on_to_the_end_of_a_sentence_or_a_second_press(play):
    writing = play("", press("write-on"), *drawn(5, 6))
    ended = play(writing, press("add-token", token=7, after=2, last=""))
    stopped = play(writing, press("write-on"))
    assert [(state.added, state[WRITING]) for state in (writing, ended, stopped)] == [
        ((5, 6), True),
        ((5, 6, 7), False),
        ((5, 6), False),
    ]


def test_one_press_writes_only_so_many_tokens(play):
    *earlier, last = drawn(*[7] * MOST_WRITTEN, after=2)
    almost = play("added=5,6", press("write-on"), *earlier)
    assert (almost[WRITING], play(almost, last)[WRITING]) == (True, False)


@pytest.mark.parametrize(
    "event",
    [
        press("undo"),
        Changed("text=abc"),
        press("choose-source", source="course"),
        press("language", lang="ar"),
        Opened("text=abc"),  # Back, or a link
    ],
    ids=str,
)
def test_writing_does_not_go_on_in_another_text(play, event):
    assert not play("", press("write-on"), *drawn(5), event)[WRITING]


def test_a_refused_text_is_not_written_on(play):
    state = play("", typed(""), press("write-on"))
    assert (state[WRITING], [problem.cause for problem in state.problems]) == (False, ["empty"])


def test_undo_takes_back_a_whole_press(play):
    undo, write_on = press("undo"), press("write-on")
    written = play("added=4,5", write_on, *drawn(6, 7, 8, after=2), write_on)
    assert play(written, undo).added == (4, 5)
    assert play(written, undo, undo).added == (4,)
    assert play(written, *drawn(9, after=5), undo).added == (4, 5, 6, 7, 8)
    assert play(written, write_on, *drawn(9, 9, after=5), undo).added == (4, 5, 6, 7, 8)
    assert play("added=4,5", write_on, write_on, undo).added == (4,)  # that press wrote nothing


@pytest.mark.parametrize("elsewhere", ["", "&section=sampling"])
def test_a_link_to_a_step_or_a_stop_opens_the_path(play, elsewhere):
    for key, last in ((TOUR, LAST_STEP), (JOURNEY, LAST_STOP)):
        for number in range(1, last + 1):
            state = play(f"{key.name}={number}{elsewhere}")
            assert (screen_of(state), state[key], state.problems) == ("path", number, ())


def test_a_link_to_a_step_opens_the_stage_that_it_is_about(play):
    opened = [play(f"tour={number}")[OPEN] for number in range(1, LAST_STEP + 1)]
    assert opened == [step.open for step in STEPS]
    assert any(opened)


@pytest.mark.parametrize(
    ("place", "screen"), [("", "check"), ("&section=stages", "stages"), ("&embed=check", "check")]
)
def test_a_link_to_a_question_opens_the_self_checks_unless_it_names_a_place(play, place, screen):
    state = play(f"question=7{place}")
    assert (screen_of(state), state[QUESTION], state.problems) == (screen, 7, ())
