"""One built site and one Chromium for the whole session."""

import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser.driving import follow
from tests.browser.helpers import serving, settle, watch_for_faults
from tpath_browser.build.assemble import Plan, build
from tpath_browser.build.cache import cached
from tpath_browser.build.course import Course
from tpath_browser.build.files import Files
from tpath_browser.build.runtime.packages import NpmPackage

TEST_PACKAGES = (
    NpmPackage(
        "axe-core",
        "4.14.1",
        "FHfa+lmNjQZfJz1q8wKqIDwC6DExcHt/pkjNQb09a3NPjCKg2rhu5qb2S4r76ASyFNNtuFooJpZe37OgudVGtQ==",
    ),
    NpmPackage(
        "scorm-again",
        "3.4.3",
        "Zbe+7ArMUbT1lVnqYxsbGRfI9JD9JVqEPzZLQdk0nfNmcDYJ404rMO9nbkQ0Hzwux5uACF9zKsvc29Q/ZzMOdg==",
    ),
)


@pytest.fixture(scope="session")
def site_files() -> Files:
    """The default build, with the real GPT-2."""
    return build(Plan()).site


@pytest.fixture(scope="session")
def site(site_files: Files) -> Iterator[str]:
    """The default build's address."""
    with serving(site_files) as address:
        yield address


@pytest.fixture(scope="session")
def tiny_plan(tiny_folder: Path) -> Plan:
    """For the tests in which GPT-2's size is not the point."""
    return Plan(
        models=(str(tiny_folder),), course=Course(prompts=("ذهب الطالب إلى",)), most_in_page=0
    )


@pytest.fixture(scope="session")
def tiny_files(tiny_plan: Plan) -> Files:
    return build(tiny_plan).site


@pytest.fixture(scope="session")
def tiny_site(tiny_files: Files) -> Iterator[str]:
    with serving(tiny_files) as address:
        yield address


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    path = os.environ.get("TPATH_CHROMIUM") or next(filter(None, found), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def new_page(browser: Browser) -> Iterator[Callable[..., Page]]:
    """A blank, watched page in a fresh profile, which may reach only the given addresses.

    `expected` holds parts of the console errors that the test provokes on purpose.
    """
    opened, faults = [], []

    def open_page(*allowed: str, expected: tuple[str, ...] = (), **context_options) -> Page:
        context = browser.new_context(**{"locale": "en-GB", **context_options})
        opened.append(context)
        watch_for_faults(context, allowed, faults, expected)
        return context.new_page()

    yield open_page
    for context in opened:
        context.close()
    assert not faults, "\n".join(faults)


@pytest.fixture
def visit(site: str, new_page: Callable[..., Page]) -> Callable[..., Page]:
    """Opens the default build at a link's fragment, and waits until it is ready."""

    def open_site(fragment="", *, width=1440, height=900, touch=False, **context_options) -> Page:
        viewport = {"width": width, "height": height}
        page = new_page(site, viewport=viewport, has_touch=touch, **context_options)
        page.goto(f"{site}#{fragment.removeprefix('#')}" if fragment else site)
        settle(page)
        return page

    return open_site


@pytest.fixture(scope="session")
def shared_tab(site: str, browser: Browser) -> Iterator[tuple[Page, list[str]]]:
    context, faults = browser.new_context(locale="en-GB", reduced_motion="reduce"), []
    watch_for_faults(context, (site,), faults, ())
    page = context.new_page()
    page.goto(site)
    settle(page)
    yield page, faults
    context.close()


@pytest.fixture
def shared(shared_tab: tuple[Page, list[str]]) -> Iterator[Callable[..., Page]]:
    """Like `visit`, in a tab that has already started Python.

    It is for tests that leave nothing behind that a link does not reset: no answers, no loaded
    GPT-2, no theme.
    """
    page, faults = shared_tab

    def open_view(fragment: str, *, width=1440, height=900) -> Page:
        page.set_viewport_size({"width": width, "height": height})
        page.mouse.move(0, 0)
        page.evaluate("document.querySelector('dialog[open]')?.close()")
        follow(page, "lang=en&source=course&section=sources")  # so that the view is come to afresh
        follow(page, fragment)
        return page

    yield open_view
    found, faults[:] = faults[:], []
    assert not found, "\n".join(found)


@pytest.fixture(scope="session")
def npm_file() -> Callable[[str, str], Path]:
    """A file of a pinned package, such as `npm_file("axe-core", "axe.min.js")`."""

    def find(name: str, member: str) -> Path:
        (package,) = (each for each in TEST_PACKAGES if each.name == name)

        def extract(folder: Path) -> None:
            (folder / Path(member).name).write_bytes(package.files()[member])

        return cached(f"Unpacking {name}", [repr(package), member], extract) / Path(member).name

    return find
