"""The SCORM package, against scorm-again as the LMS."""

import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import run_python, serving, settle
from tpath_browser.build.assemble import build
from tpath_browser.build.formats.arrange import Format

PLAYER = b"""<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<script src="scorm12.js"></script>
<script>
  const calls = [], refusals = [];
  function launch(record, open) {
    self.API = new Scorm12API({ logLevel: 5 });
    API.loadFromJSON(record);
    for (const name of ["LMSInitialize", "LMSCommit", "LMSFinish"]) {
      API.on(name, () => calls.push(name));
    }
    const set = API.LMSSetValue;
    API.LMSSetValue = (...pair) => set.apply(API, pair) === "true" || refusals.push(pair);
    open("index.html");
  }
  const inFrame = (address) => (document.querySelector("iframe").src = address);
</script>
<iframe width="1200" height="700"></iframe>"""


@pytest.fixture(scope="module")
def package(tiny_plan):
    course = replace(tiny_plan.course, titles={"ar": "<مقرر> & 1"})
    return build(replace(tiny_plan, format=Format.SCORM, lite=True, course=course)).site


@pytest.fixture
def player(package, npm_file, new_page):
    lms = {"player.html": PLAYER, "scorm12.js": npm_file("scorm-again", "dist/scorm12.min.js")}
    with serving(package | lms) as address:
        page = new_page(address)
        page.goto(address + "player.html")
        yield page
        assert page.evaluate("refusals") == []


def launch(player, record):
    with player.expect_event("framenavigated"):
        player.evaluate("(record) => { launch(record, inFrame) }", record)
    settle(player.frames[1])
    return player.frames[1]


def leave(player):
    player.evaluate("calls.length = 0; inFrame('about:blank')")
    player.wait_for_function("calls.includes('LMSFinish')")
    return json.loads(player.evaluate("JSON.stringify(API.cmi)"))


def test_the_manifest_lists_every_file(package):
    manifest = ElementTree.fromstring(package["imsmanifest.xml"])
    listed = {file.get("href") for file in manifest.iterfind(".//{*}file")}
    assert listed == package.keys() - {"imsmanifest.xml"}
    assert manifest.find(".//{*}resource").get("href") == "index.html"
    assert manifest.findtext(".//{*}schemaversion") == "1.2"
    assert "<مقرر> & 1" in manifest.findtext(".//{*}title")


def test_a_student_resumes_where_they_left(player):
    lesson = launch(player, {})
    lesson.locator("[data-action=next-block]").first.click()
    expect(lesson.locator("#path")).to_have_attribute("data-block", "2")
    record = leave(player)
    assert (record["core"]["lesson_status"], record["core"]["exit"]) == ("incomplete", "suspend")
    assert re.fullmatch(r"\d+:\d\d:\d\d", record["core"]["session_time"])

    lesson = launch(player, {"suspend_data": record["suspend_data"]})
    expect(lesson.locator("#path")).to_have_attribute("data-block", "2")


def test_from_a_pop_up_nothing_recorded_is_lowered_or_cut_short(player):
    record = {"suspend_data": "not ours", "core": {"score": {"raw": "60"}}}
    with player.expect_popup() as popup:
        player.evaluate("(record) => { launch(record, (address) => open(address)) }", record)
    settle(popup.value)
    code = """
        import random
        from tpath_browser.browser import lms

        course = lms.Lms(js.opener.API)
        result = []
        for score, complete in [(40, False), (200 / 3, True), (10, False)]:
            course.report(score, complete)
            core = js.opener.API.cmi.core
            result.append([core.score.raw, core.lesson_status])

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
