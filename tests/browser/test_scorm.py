"""The lite SCORM package, against scorm-again as the LMS."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.driving import candidates, follow, run
from tests.browser.helpers import run_python, serving, settle
from tests.released import STORED
from tpath_browser.build.assemble import build
from tpath_browser.build.formats.arrange import Format
from tpath_browser.features.quiz.syllabus import CHECKS

# `stored` is what has reached the server. A function that is named in `failing` returns "false".
PLAYER = b"""<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<script src="scorm12.js"></script>
<script>
  let calls = [], failing = [], stored = null;
  const refusals = [];
  function launch(record, open) {
    const lms = new Scorm12API({ logLevel: 5 });
    lms.loadFromJSON(record);
    self.API = {};
    for (const verb of "Initialize GetValue SetValue Commit Finish GetLastError".split(" ")) {
      API[`LMS${verb}`] = (...given) => {
        calls.push(verb);
        if (failing.includes(verb)) return "false";
        const answer = lms[`LMS${verb}`](...given);
        if (verb === "SetValue" && answer !== "true") refusals.push(given);
        if (verb === "Commit") stored = JSON.parse(JSON.stringify(lms.cmi));
        return answer;
      };
    }
    open("index.html");
  }
  const inFrame = (address) => (document.querySelector("iframe").src = address);
</script>
<iframe width="1200" height="700"></iframe>"""
NOT_SAVED = "not being saved in the course"
ONE_QUESTION = 100 / len(CHECKS)
_, THREE_ANSWERED, ALL_RIGHT, *_ = STORED["visits"]


@pytest.fixture(scope="module")
def package(tiny_plan):
    course = replace(tiny_plan.course, titles={"ar": "<مقرر> & 1"})
    return build(replace(tiny_plan, format=Format.SCORM, lite=True, course=course)).site


@pytest.fixture
def player(package, npm_file, new_page):
    lms = {"player.html": PLAYER, "scorm12.js": npm_file("scorm-again", "dist/scorm12.min.js")}
    with serving(package | lms) as address:
        page = new_page(address, reduced_motion="reduce")
        page.goto(address + "player.html")
        yield page
        assert page.evaluate("refusals") == []


def launch(player, record):
    with player.expect_event("framenavigated"):
        player.evaluate("(record) => { launch(record, inFrame) }", record)
    settle(player.frames[1])
    return player.frames[1]


def leave(player):
    player.evaluate("calls = []; inFrame('about:blank')")
    player.wait_for_function("calls.includes('Finish')")
    return player.evaluate("stored")


def fail(player, *verbs):
    player.evaluate("(verbs) => { failing = verbs }", verbs)


def stored_score(player):
    return pytest.approx(float(player.evaluate("stored.core.score.raw")), abs=0.01)


def answer(lesson, choice="[data-choice=right]"):
    """Gives what the page had to say about it, and goes on to the next question."""
    lesson.locator(f"[data-section=check] .choice{choice}").first.press("Enter")
    said = lesson.text_content(".problems")
    lesson.press("[data-section=check] .onward", "Enter")
    return said


def test_the_manifest_lists_every_file(package):
    manifest = ElementTree.fromstring(package["imsmanifest.xml"])
    listed = {file.get("href") for file in manifest.iterfind(".//{*}file")}
    assert listed == package.keys() - {"imsmanifest.xml"}
    assert manifest.find(".//{*}resource").get("href") == "index.html"
    assert manifest.findtext(".//{*}schemaversion") == "1.2"
    assert "<مقرر> & 1" in manifest.findtext(".//{*}title")


def test_answers_are_committed_at_once_and_the_student_resumes(player):
    lesson = launch(player, {})
    lesson.click("[data-action=next-block]")
    block = lesson.get_attribute("#path", "data-block")
    lesson.click("nav [data-set='section=check']")
    settle(lesson)
    assert "Commit" not in player.evaluate("calls")

    assert not answer(lesson) + answer(lesson, ":not([data-choice=right])")
    fail(player, "Commit")  # as Chrome drops a request from a page that is closing
    record = leave(player)
    assert stored_score(player) == ONE_QUESTION
    assert (record["core"]["lesson_status"], record["core"]["exit"]) == ("incomplete", "suspend")
    assert player.evaluate("localStorage.getItem('tpath-progress')") is None

    fail(player)
    lesson = launch(player, {"suspend_data": record["suspend_data"]})
    expect(lesson.locator("#path")).to_have_attribute("data-block", block)
    lesson.press("[data-section=check] .onward", "Enter")
    expect(lesson.locator("[data-section=check] .exercise")).to_have_attribute("data-question", "3")
    for _ in CHECKS[2:]:
        answer(lesson)
    core = leave(player)["core"]
    assert stored_score(player) == 100 - ONE_QUESTION
    assert core["lesson_status"] == "completed"
    assert re.fullmatch(r"\d+:\d\d:\d\d", core["session_time"])


def test_a_released_record_opens_whole_and_its_lost_score_is_sent_again(player):
    lesson = launch(player, {"suspend_data": ALL_RIGHT["suspend_data"]})
    expect(lesson.locator("#prompt")).to_have_value(ALL_RIGHT["view"]["text"])
    expect(lesson.locator("#path")).to_have_attribute("data-block", "3")
    checks = lesson.locator("[data-section=check]")
    expect(checks.locator(".exercise:visible")).to_have_attribute("data-question", "17")
    expect(checks.locator(".check-marks [data-verdict=right]")).to_have_count(ALL_RIGHT["right"])
    assert stored_score(player) == ALL_RIGHT["right"] * ONE_QUESTION

    code = f"""
        from tpath_browser.browser.host.lms import _decode
        result = [_decode(text) for text in {[each["suspend_data"] for each in STORED["visits"]]}]
    """
    assert run_python(lesson, code) == [[v["link"], v["progress"]] for v in STORED["visits"]]


def test_a_refusing_lms_is_named_once_and_gets_everything_when_it_recovers(player):
    player.evaluate("(text) => localStorage.setItem('tpath-progress', text)", ALL_RIGHT["progress"])
    fail(player, "Initialize")
    lesson = launch(player, {"suspend_data": THREE_ANSWERED["suspend_data"]})
    follow(lesson, "lang=en&section=check&question=2")
    right = lesson.locator("[data-section=check] .check-marks [data-verdict=right]")
    expect(lesson.locator("[data-section=check] .exercise")).to_be_visible()
    expect(right).to_have_count(0)  # those in the browser are another student's
    assert NOT_SAVED in answer(lesson)
    assert not answer(lesson)
    assert player.evaluate("localStorage.getItem('tpath-progress')") == ALL_RIGHT["progress"]

    fail(player)
    assert not answer(lesson)
    expect(right).to_have_count(count := THREE_ANSWERED["right"] + 3)
    assert stored_score(player) == count * ONE_QUESTION

    for verb in ("Commit", "SetValue"):
        fail(player, verb)
        assert NOT_SAVED in answer(lesson)
        fail(player)
        assert not answer(lesson)
        assert stored_score(player) == (count := count + 2) * ONE_QUESTION


def test_a_session_goes_on_after_the_frame_is_reloaded_or_restored(player):
    lesson = launch(player, {})
    follow(lesson, "lang=en&section=check")
    answer(lesson)
    fail(player, "Finish")  # so the LMS will refuse to initialize again
    with lesson.expect_navigation():
        lesson.evaluate("setTimeout(() => location.reload())")
    settle(lesson)
    assert not answer(lesson)
    assert stored_score(player) == 2 * ONE_QUESTION

    turn = "(name) => dispatchEvent(new PageTransitionEvent(name, { persisted: true }))"
    lesson.evaluate(turn, "pagehide")
    player.evaluate("stored = null")
    lesson.evaluate(turn, "pageshow")
    assert stored_score(player) == 2 * ONE_QUESTION


def test_with_no_lms_the_arabic_model_runs_and_answers_are_said_to_be_unsaved(player):
    page = player.context.new_page()
    page.goto(player.url.replace("player.html", "index.html#lang=ar&model=arabic"))
    settle(page)
    opening = candidates(page)
    run(page, "كتبت المعلمة الدرس على")
    assert len(candidates(page)) == 5
    assert candidates(page) != opening
    expect(page.locator("[data-action=load-model]:visible")).to_have_count(0)

    follow(page, "lang=en&section=check")
    assert NOT_SAVED in answer(page)
    assert page.evaluate("localStorage.getItem('tpath-progress')") is None


def test_from_a_pop_up_nothing_recorded_is_lowered_or_cut_short(player):
    record = {"suspend_data": "not ours", "core": {"score": {"raw": "60"}}}
    with player.expect_popup() as popup:
        player.evaluate("(record) => { launch(record, (address) => open(address)) }", record)
    settle(popup.value)
    code = """
        import random
        from tpath_browser.browser.host.lms import Lms

        course, result = Lms(), []
        assert course.begin()
        for score, complete in [(40, False), (200 / 3, True), (10, False)]:
            course.report(score, complete)
            names = ("cmi.core.score.raw", "cmi.core.lesson_status")
            result.append([js.opener.API.LMSGetValue(name) for name in names])

        link = "text=" + "%D9%88%D8%A7" * 500
        course.save(link, "1")
        assert course.saved() == (link, "1")
        course.save("text=" + random.randbytes(4000).hex(), "2")
        assert course.saved() == (link, "2")
    """
    assert run_python(popup.value, code) == [
        ["60", "incomplete"],
        ["66.67", "completed"],
        ["66.67", "completed"],
    ]


def test_what_one_student_typed_is_not_shown_to_the_next_in_the_same_tab(player):
    def box_of(student):
        frame = launch(player, {"core": {"student_id": student}})
        found = frame.input_value("#prompt") + frame.text_content(".examples")
        frame.fill("#prompt", f"note of {student}")
        leave(player)
        return found

    box_of("amal")
    assert "note of" not in box_of("badr")
    assert "note of amal" in box_of("amal")
