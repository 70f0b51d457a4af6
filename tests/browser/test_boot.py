"""Before Python runs, and when it cannot."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import PATIENCE_MS, load_model, run_python, serving, settle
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
    ("fragment", "locale", "lang", "direction"),
    [
        ("", "en-US", "en", "ltr"),
        ("", "ar-EG", "ar", "rtl"),
        ("", "fr-FR", "ar", "rtl"),
        ("#lang=AR", "en-US", "ar", "rtl"),
        ("#text=%E0%A4%A&LANG=en", "ar", "en", "ltr"),
        ("#lang=xx", "en-US", "en", "ltr"),
    ],
)
def test_the_first_screen_needs_no_python(new_page, tiny_site, fragment, locale, lang, direction):
    page = new_page(tiny_site, locale=locale)
    hold_runtime(page)
    page.goto(tiny_site + fragment)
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


def test_input_made_before_python_starts_is_kept(new_page, tiny_site):
    page = new_page(tiny_site)
    release = hold_runtime(page)
    with page.expect_request("**/runtime/app-*"):
        page.goto(tiny_site + "#lang=en")
    page.locator("[data-action=next-block]").first.click()
    page.fill("#prompt", "واحد اثنان")
    page.press("#prompt", "Enter")
    assert page.input_value("#prompt") == "واحد اثنان"
    release()
    settle(page)
    assert page.input_value("#prompt") == "واحد اثنان"
    expect(page).to_have_url(re.compile("block=2"))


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
    with page.expect_request("**/runtime/app-*"):
        page.goto(tiny_site)
    page.clock.run_for("01:00")
    expect_failure(page, "could not start")


def test_an_old_browser_is_told_so(new_page, tiny_site):
    page = new_page(tiny_site, expected=("This browser lacks",))
    page.add_init_script("delete WebAssembly.Tag")
    page.goto(tiny_site)
    expect_failure(page, "too old")


def test_the_pruned_runtime_holds_all_that_the_app_needs(new_page, tiny_site):
    page = new_page(tiny_site)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(tiny_site)
    settle(page)
    assert not [url for url in requests if "/runtime/full-" in url or "/model/" in url]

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
        assert np.linalg.norm(np.unique(values)) == 5
        assert np.median(values) == np.percentile(values, 50) == 4
        assert np.einsum("i,i", values, values, optimize=True) == 41
        assert repr(values) == "array([3., 4., 4.])"

        from tpath_browser.compute.tokenizer import Tokenizer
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
