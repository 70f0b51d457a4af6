"""Before Python runs, and when it cannot."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.browser.driving import SENTENCE_IDS, candidates, link_of, token_ids
from tests.browser.helpers import PATIENCE_MS, load_model, run_python, serving, settle
from tests.reference import run_of
from tpath_browser.app.link import fragment
from tpath_browser.build.assemble import build
from tpath_browser.build.course import Course
from tpath_browser.build.paths import ROOT
from tpath_browser.build.runtime.parts import app_sources


def hold_runtime(page):
    """Keeps Python from arriving, until the result is called."""
    held = []
    page.route("**/runtime/*", lambda route: held.append(route))

    def release():
        for route in held:
            route.continue_()
        page.unroute("**/runtime/*")

    return release


def expect_failure(page, words):
    expect(page.locator("html")).to_have_attribute("data-state", "error", timeout=PATIENCE_MS)
    expect(page.locator(".notice.error[role=alert]")).to_contain_text(words)
    expect(page.locator("#path")).to_be_visible()


@pytest.mark.parametrize(
    ("link", "locale", "lang", "direction"),
    [
        ("", "en-US", "en", "ltr"),
        ("", "ar-EG", "ar", "rtl"),
        ("", "fr-FR", "ar", "rtl"),
        ("#lang=AR", "en-US", "ar", "rtl"),
        ("#text=%E0%A4%A&LANG=en", "ar", "en", "ltr"),
        ("#lang=xx", "en-US", "en", "ltr"),
    ],
)
def test_the_first_screen_needs_no_python(new_page, tiny_site, link, locale, lang, direction):
    page = new_page(tiny_site, locale=locale)
    hold_runtime(page)
    page.goto(tiny_site + link)
    html = page.locator("html")
    assert [html.get_attribute(name) for name in ("lang", "dir", "data-state")] == [
        lang,
        direction,
        "static",
    ]
    assert ("مسار" in page.title()) == (lang == "ar")
    expect(page.locator("#path")).to_be_visible()


def test_a_course_sets_the_first_language_and_its_title_stays_text(new_page, tiny_plan):
    title = "</script></noscript></title><b>&amp; <!--build:boot--><!--/build--> \\1"
    course = Course({"ar": title, "en": title}, "ar", ("</script><!-- واحد",))
    with serving(build(replace(tiny_plan, course=course)).site) as address:
        page = new_page(address)
        page.add_init_script("localStorage.setItem('tpath-theme', 'dark')")
        page.goto(address + "#embed=path")
        settle(page)
    assert title in page.title()
    html = page.locator("html")
    found = [html.get_attribute(name) for name in ("lang", "data-embed", "data-theme")]
    assert found == ["ar", "path", "dark"]


def test_the_prose_reads_without_javascript(new_page, tiny_site):
    page = new_page(tiny_site, java_script_enabled=False)
    page.goto(tiny_site)
    for lang in ("ar", "en"):
        expect(page.locator(f"noscript[data-page={lang}] h1").first).to_be_visible()


def test_the_unbuilt_page_says_what_to_run_in_both_languages(new_page):
    page = new_page(ROOT.as_uri())
    page.goto((ROOT / "index.html").as_uri())
    text = page.inner_text("body")
    assert all(part in text for part in ("python3 scripts/run.py", "not built yet", "لم تُبنَ"))


def test_what_is_done_before_python_starts_is_kept(site, new_page):
    page, requests, typed = new_page(site), [], run_of("I think")
    page.on("request", lambda request: requests.append(request.url))
    release = hold_runtime(page)
    page.goto(site + "#lang=en&head=3")
    assert page.get_attribute("html", "data-state") == "static"
    assert "␣visualize" in page.locator("[data-candidate-id]").first.text_content()
    page.click("[data-action=next-block]")
    page.fill("#temperature", "2")
    page.fill("#prompt", typed["text"])
    page.press("#prompt", "Enter")
    assert page.input_value("#prompt") == typed["text"]
    block = int(page.get_attribute("#path", "data-block"))
    release()
    settle(page)
    assert (page.input_value("#prompt"), token_ids(page)) == (typed["text"], typed["ids"])
    assert link_of(page).items() >= {"block": str(block + 1), "head": "3", "t": "2"}.items()
    assert not [url for url in requests if "/runtime/full-" in url or "/model/" in url]


def looks_final(page):
    return page.eval_on_selector("#path", "path => getComputedStyle(path).filter === 'none'")


def test_the_opening_numbers_never_pass_for_those_of_a_links_text(site, new_page):
    page, linked = new_page(site, expected=("404", "missing")), run_of("I think")
    link = f"{site}#{fragment(lang='en', text=linked['text'])}"
    hold_runtime(page)
    page.goto(site + "#lang=en")
    opening = page.input_value("#prompt")
    assert looks_final(page)
    page.goto(link)
    page.reload()
    assert (page.input_value("#prompt"), looks_final(page)) == (linked["text"], False)

    page.route("**/runtime/wasm-*", lambda route: route.fulfill(status=404))
    page.reload()
    expect_failure(page, "could not start")
    assert (page.input_value("#prompt"), token_ids(page)) == (opening, SENTENCE_IDS)


def test_links_between_screens_work_before_python_starts(site, new_page):
    page, linked = new_page(site), run_of("I think")
    release = hold_runtime(page)
    page.goto(f"{site}#{fragment(lang='en', text=linked['text'])}")
    page.click("#menu nav >> text=Lessons")
    expect(page.locator("[data-section=tokenizer]")).to_be_visible()
    expect(page.locator("#path")).to_be_hidden()
    expect(page.locator("#menu [aria-current]")).to_have_text("Lessons")

    page.set_viewport_size({"width": 360, "height": 740})
    page.click(".menu-button")
    page.click("#menu nav >> text=Self-checks")
    expect(page.locator("[data-section=check]")).to_be_visible()
    expect(page.locator("#menu")).to_be_hidden()
    page.go_back()
    page.go_back()
    expect(page.locator("#path")).to_be_visible()

    release()
    settle(page)
    assert (page.get_attribute("html", "data-showing"), looks_final(page)) == ("path", True)
    assert next(iter(candidates(page))) == linked["top_ids"][0]
    page.go_forward()
    expect(page.locator("[data-section=tokenizer]")).to_be_visible()
    assert token_ids(page) == linked["ids"]


@pytest.mark.parametrize("lost", ["runtime/wasm-*", "runtime/libraries-*", "data/tokenizer-*"])
def test_a_missing_file_gives_a_message_and_a_way_on(new_page, tiny_site, lost):
    page = new_page(tiny_site, expected=("404", "missing"))
    page.route(f"**/{lost}", lambda route: route.fulfill(status=404))
    page.goto(tiny_site + "#lang=ar")
    expect_failure(page, "تعذّر")
    if "wasm" in lost:
        page.unroute_all()
        with page.expect_event("load"):
            page.click("[role=alert] button")
        settle(page)


def test_a_damaged_runtime_is_not_blamed_on_the_browser(new_page, tiny_site):
    page = new_page(tiny_site, expected=("corrupt",))
    page.route("**/runtime/wasm-*", lambda route: route.fulfill(body=b"\0asm\1\0\0\0\1"))
    page.goto(tiny_site)
    expect_failure(page, "could not start")


def test_a_stalled_runtime_gives_a_message(new_page, tiny_site):
    page = new_page(tiny_site, expected=("stalled",))
    page.clock.install()
    hold_runtime(page)
    with page.expect_request("**/runtime/standard-*"):
        page.goto(tiny_site)
    page.clock.run_for("01:00")
    expect_failure(page, "could not start")


def test_an_old_browser_is_told_so(new_page, tiny_site):
    page = new_page(tiny_site, expected=("This browser lacks",))
    page.add_init_script("delete WebAssembly.Tag")
    page.goto(tiny_site)
    expect_failure(page, "too old")


def test_the_pruned_runtime_holds_all_that_the_app_needs(shared):
    page = shared("lang=en")
    modules = [
        "tpath_browser." + name.removesuffix(".py").replace("/", ".") for name in app_sources()
    ]
    source = run_python(
        page,
        f"""
        import importlib, inspect, io, pathlib
        import numpy as np

        root = pathlib.Path("/lib/standard")
        library = [".".join(path.relative_to(root).with_suffix("").parts) for path in root.rglob("*.pyc")]
        for name in {modules} + library:
            importlib.import_module(name.removesuffix(".__init__").removesuffix("__init__"))

        file = io.BytesIO()
        np.savez_compressed(file, values=np.array([3.0, 4.0, 4.0]))
        values = np.load(io.BytesIO(file.getvalue()))["values"]
        assert np.linalg.norm(values[:2]) == 5
        assert np.einsum("i,i", values, values, optimize=True) == 41
        assert repr(values) == "array([3., 4., 4.])"

        from tpath_browser.model.tokenizer import Tokenizer
        result = inspect.getsource(Tokenizer.encode)
        """,  # noqa: E501
    )
    assert "def encode" in source
    assert source in app_sources()["model/tokenizer.py"].decode()


def test_the_tab_survives_the_browsers_memory_profiler(tiny_site, new_page):
    page = new_page(tiny_site)
    page.context.new_cdp_session(page).send("Memory.startSampling", {"samplingInterval": 8192})
    page.goto(tiny_site + "#lang=en")
    settle(page)
    load_model(page)
    assert [each.evaluate("'Suspending' in WebAssembly") for each in (page, *page.workers)] == [
        False,
        False,
    ]
