"""The same app, live model included, wherever a course may put it."""

import shutil
import zipfile
from dataclasses import replace
from typing import ClassVar

import pytest
from playwright.sync_api import expect

from tests.browser.driving import candidates, follow, press, problem, run
from tests.browser.firefox import launch_firefox
from tests.browser.helpers import load_model, serving, settle
from tests.browser.test_console import assert_stop_ends_an_endless_loop
from tpath_browser.build.assemble import build
from tpath_browser.build.formats.arrange import Format
from tpath_browser.build.formats.writing import write_folder, write_zip
from tpath_browser.build.server import Handler

UNRECORDED = "#lang=en&source=model&text=واحد اثنان ثلاثة&k=5"
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
CANDIDATES = """[...document.querySelectorAll("#path [data-candidate-id]")]
    .map((each) => each.dataset.candidateId).join()"""


class KnowsFewMediaTypes(Handler):
    """Like Moodle."""

    media_types: ClassVar = {".html": "text/html"}


@pytest.fixture(scope="module")
def best_token(scene_at):
    """What the tiny model predicts for the unrecorded prompt, worked out on CPython."""
    return str(scene_at(UNRECORDED[1:], model="tiny", live=True).ranking().ids[0])


@pytest.fixture(scope="module")
def offline_page(tiny_plan, tmp_path_factory):
    """Unzipped as a student would, into a folder with spaces and Arabic letters."""
    folder = tmp_path_factory.mktemp("offline") / "مقرر اللغة #1 100%"
    write_zip(folder.parent / "offline.zip", build(replace(tiny_plan, format=Format.OFFLINE)).site)
    with zipfile.ZipFile(folder.parent / "offline.zip") as archive:
        archive.extractall(folder)
    return folder / "index.html"


def assert_live_model_runs(page, best_token):
    settle(page)
    load_model(page)
    best = page.locator("#path [data-candidate-id]").first
    expect(best).to_have_attribute("data-candidate-id", best_token)


def assert_fonts_load(page):
    families = ["IBM Plex Sans", "IBM Plex Sans Arabic", "Path Symbols", "Path Math"]
    load = "async (family) => (await document.fonts.load(`1em '${family}'`, 'aع∞✗')).length"
    assert [page.evaluate(load, family) for family in families] == [1, 1, 2, 1]


def test_on_hosts_with_wrong_media_types_and_the_weights_apart(new_page, tiny_plan, best_token):
    weights = {}
    with serving(weights, KnowsFewMediaTypes) as elsewhere:
        built = build(replace(tiny_plan, model_url=elsewhere))
        weights |= built.weights
        assert weights and not weights.keys() & built.site.keys()
        with serving(built.site, KnowsFewMediaTypes) as address:
            page = new_page(address, elsewhere)
            page.goto(address + UNRECORDED)
            assert_live_model_runs(page, best_token)
            assert_fonts_load(page)


DENY_STORAGE = """
for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) {
  Object.defineProperty(self, name, { get() { throw new DOMException("No", "SecurityError"); } });
}
"""


@pytest.mark.parametrize("sandbox", ["", 'sandbox="allow-scripts"'])
def test_in_a_cross_origin_frame_without_storage(new_page, tiny_site, best_token, sandbox):
    lms = f"""<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
        <script>addEventListener("message", ({{ data }}) => (self.message = data))</script>
        <iframe {sandbox} width="1200" height="2000" src="{tiny_site}{UNRECORDED}&embed=path">
        </iframe>"""
    with serving({"index.html": lms.encode()}) as address:
        page = new_page(address, tiny_site)
        if not sandbox:
            page.add_init_script(DENY_STORAGE)
        page.goto(address)
    frame = page.frames[1]
    assert_live_model_runs(frame, best_token)
    frame.evaluate("document.documentElement.style.cssText = 'height: 321px; min-height: 0'")
    page.wait_for_function("message.subject === 'lti.frameResize' && message.height === 321")


def test_from_a_folder(new_page, offline_page, best_token):
    page = new_page(offline_page.parent.as_uri(), offline=True)
    page.goto(offline_page.as_uri() + UNRECORDED)
    assert_live_model_runs(page, best_token)
    assert_fonts_load(page)


def test_a_folder_without_its_model_says_to_unzip_all_of_it(new_page, offline_page, tmp_path):
    shutil.copytree(offline_page.parent, tmp_path / "part", ignore=shutil.ignore_patterns("model"))
    page = new_page(tmp_path.as_uri(), offline=True, expected=("Failed to load resource",))
    page.goto((tmp_path / "part/index.html").as_uri() + "#lang=en&text=abc")
    settle(page)
    press(page, "load-model")
    assert "Unzip the whole folder" in problem(page) and "server" not in problem(page)


def test_as_one_file_with_the_arabic_model_and_the_console(new_page, tiny_plan, scene_at, tmp_path):
    files = build(replace(tiny_plan, format=Format.OFFLINE, lite=True)).site
    assert list(files) == ["index.html"]
    write_folder(tmp_path, files)
    page = new_page((tmp_path / "index.html").as_uri(), offline=True)
    page.goto((tmp_path / "index.html").as_uri())
    settle(page)
    expect(page.locator("#path")).to_have_attribute("data-kept", "5")
    expect(page.locator("[data-action=load-model]:visible")).to_have_count(0)

    follow(page, "lang=ar&model=arabic")
    run(page, own := "كتبت المعلمة الدرس على")
    ranking = scene_at(f"lang=ar&text={own}", model="arabic", live=True).ranking()
    assert list(candidates(page)) == ranking.ids[:5].tolist()
    expect(page.locator("[data-action=load-model]:visible")).to_have_count(0)

    follow(page, "lang=ar&source=model&section=python")
    assert_stop_ends_an_endless_loop(page)


@pytest.mark.skipif(not FIREFOX, reason="Firefox is not on the PATH")
def test_hosted_and_from_a_folder_in_firefox(tiny_site, offline_page, best_token, tmp_path):
    with launch_firefox(FIREFOX, tmp_path / "profile") as firefox:
        for address in (tiny_site, offline_page.as_uri()):
            firefox.open(address + UNRECORDED)
            firefox.wait_for("html[data-state=ready] [data-action=load-model]")
            firefox.evaluate("document.querySelector('[data-action=load-model]').click()")
            firefox.wait_for("html[data-state=ready][data-model=ready]")
            assert firefox.evaluate(CANDIDATES).split(",")[0] == best_token
        own = (tiny_site, offline_page.parent.as_uri(), "blob:", "data:")
        assert [url for url in firefox.requests if not url.startswith(own)] == []
        assert firefox.errors == []
