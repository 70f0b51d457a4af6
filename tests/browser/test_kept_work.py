"""What a student has written outlasts a reload, a redeploy and the buttons that clear it."""

from playwright.sync_api import expect

from tests.browser.driving import follow, link_of, press, problem, run, token_ids
from tests.browser.helpers import serving, settle
from tpath_browser.app.link import fragment
from tpath_browser.build.files import read

A_MINUTE_PASSES = """() => Object.keys(sessionStorage).filter((name) => name.endsWith("left_at"))
  .forEach((name) => (sessionStorage[name] -= 60000))"""


def reload(page):
    page.reload()
    settle(page)


def test_the_editor_indents_and_its_code_and_the_box_outlast_a_reload(visit):
    page = visit("lang=en&section=python")
    code, keys = page.locator("#console-code"), page.keyboard
    page.click("[data-exercise=sinks]")
    code.fill("")
    keys.type("if '😀':\nx = 1\ny")
    keys.press("Shift+Tab")
    keys.type(" =")
    keys.press("Tab")
    keys.press("Space")
    expect(code).to_have_value(typed := "if '😀':\n    x = 1\ny =     ")
    expect(page.locator(".numbered pre")).to_have_text("1\n2\n3")
    keys.press("Control+a")
    keys.press("Tab")
    expect(code).to_have_value("    " + typed.replace("\n", "\n    "))
    keys.press("Shift+Tab")
    keys.press("Escape")
    expect(page.locator("#console-run")).to_be_focused()
    assert len(page.workers) == 0

    page.fill("#prompt", "not yet run")
    reload(page)
    assert (code.input_value(), page.input_value("#prompt")) == (typed, "not yet run")
    press(page, "restore-starter")
    assert "np.stack" in code.input_value()
    reload(page)
    page.get_by_role("button", name="Bring back my code").click()
    expect(code).to_have_value(typed)

    address = page.url.partition("#")[0]
    page.goto("about:blank")
    page.goto(f"{address}#lang=en&text=from a slide")
    settle(page)
    assert page.input_value("#prompt") == "from a slide"
    assert page.text_content(".examples optgroup") == "not yet run"


def test_an_answer_stays_as_it_was_asked_and_can_be_brought_back(visit):
    page = visit("lang=ar&question=15")
    run(page, "كتب الطالب الدرس في البيت")
    page.click(".choice:visible[data-choice=unchanged]")
    choices = page.locator(".choice:visible")
    answered = choices.all_inner_texts()
    follow(page, "lang=ar&source=model&question=15")
    reload(page)
    expect(choices).to_have_text(answered, use_inner_text=True)
    press(page, "retry-wrong")
    press(page, "bring-back-answers")
    page.click(".check-marks:visible [data-set='question=15']")
    expect(choices).to_have_text(answered, use_inner_text=True)


def test_the_filters_are_a_radio_group_and_keep_their_values(shared):
    page = shared("lang=en&k=9")
    page.locator("#path").get_by_role("radio", name="top-k").press("ArrowRight")
    expect(page.locator("#path").get_by_role("radio", name="top-p")).to_be_checked()
    page.fill("#path .filter input", "0.5")
    page.locator("#path").get_by_role("radio", name="top-p").press("ArrowLeft")
    settle(page)
    assert link_of(page)["k"] == "9"
    page.keyboard.press("ArrowRight")
    settle(page)
    assert link_of(page)["p"] == "0.5"


def test_a_link_with_a_question_mark_in_an_old_browser_and_after_a_redeploy(tiny_files, new_page):
    files = dict(tiny_files)
    files["index.html"] = read(files["index.html"]).replace(b"light-dark(", b"not-known(")
    with serving(files) as site:
        page = new_page(site, expected=("Failed to load resource",), color_scheme="dark")
        page.goto(f"{site}?lang=en&amp;text=abc&ticket=1")
        settle(page)
        assert (len(token_ids(page)), page.text_content(".problems")) == (3, "")
        assert page.url.endswith("#lang=en&text=abc")
        expect(page.locator("body")).to_have_css("background-color", "rgb(252, 252, 253)")

        page.route("**/data/**", lambda route: route.fulfill(status=404))
        follow(page, fragment(lang="en", text="ذهب الطالب إلى", token=1))
        assert "updated" in problem(page) and "connection" not in problem(page)
        page.unroute_all()
        with page.expect_event("load"):
            page.get_by_role("button", name="Reload").click()
        settle(page)
        assert (page.text_content(".problems"), link_of(page)["token"]) == ("", "1")


def test_in_a_course_page_typing_outlasts_a_reload_but_not_the_next_visit(tiny_files, new_page):
    host = (
        b'<link rel="icon" href="data:,"><iframe width=1000 height=600 src="index.html"></iframe>'
    )
    with serving(tiny_files | {"host.html": host}) as site:
        page = new_page(site, expected=("Failed to load resource",))  # the text file's icon

        def shown():
            settle(frame := page.frames[1])
            return frame.input_value("#prompt") + frame.text_content(".examples")

        page.goto(site + "host.html")
        shown()
        page.frames[1].fill("#prompt", "my note")
        page.reload()
        assert "my note" in shown()
        page.goto(site + "licences.txt")
        page.evaluate(A_MINUTE_PASSES)
        page.goto(site + "host.html")
        assert "my note" not in shown()
