"""One built site and one Chromium for the whole session."""

import os
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser.driving import follow_afresh
from tests.browser.helpers import (
    assert_no_new,
    load_model,
    serving,
    settle,
    started_tab,
    watch_for_faults,
)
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
    with started_tab(browser, site) as tab:
        yield tab


@pytest.fixture
def shared(shared_tab: tuple[Page, list[str]]) -> Iterator[Callable[..., Page]]:
    """Like `visit`, in a tab that has already started Python.

    It is for tests that leave nothing behind that a link does not reset: no answers, no loaded
    GPT-2, no theme.
    """
    page, faults = shared_tab
    yield partial(follow_afresh, page)
    assert_no_new(faults)


@pytest.fixture(scope="session")
def loaded_tab(site: str, browser: Browser) -> Iterator[tuple[Page, list[str]]]:
    with started_tab(browser, site) as tab:
        yield tab


@pytest.fixture
def loaded(loaded_tab: tuple[Page, list[str]]) -> Iterator[Callable[..., Page]]:
    """Like `shared`, with GPT-2 loaded. Another model, as bare `lang=ar` opens, would unload it."""
    page, faults = loaded_tab
    if page.get_attribute("html", "data-model") != "ready" or "model=" in page.url:
        load_model(follow_afresh(page, "lang=en"))
    yield partial(follow_afresh, page)
    assert_no_new(faults)


@pytest.fixture(scope="session")
def npm_file() -> Callable[[str, str], Path]:
    """A file of a pinned package, such as `npm_file("axe-core", "axe.min.js")`."""

    def find(name: str, member: str) -> Path:
        (package,) = (each for each in TEST_PACKAGES if each.name == name)

        def extract(folder: Path) -> None:
            (folder / Path(member).name).write_bytes(package.files()[member])

        return cached(f"Unpacking {name}", [repr(package), member], extract) / Path(member).name

    return find
