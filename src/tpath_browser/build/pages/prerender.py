"""Draws the page for each language at build time, with the views that the browser uses."""

from functools import cache

import htpy

from tpath_browser.app.state import LANGUAGES, opening
from tpath_browser.build.pages.listings import listings
from tpath_browser.build.pages.prose import Prose
from tpath_browser.build.pages.scenes import linked_state, ready_scene
from tpath_browser.build.pages.strings import build_language
from tpath_browser.build.runtime.harfbuzz import lettering_files
from tpath_browser.features.console.section import python
from tpath_browser.features.lab.number.drawer import drawer
from tpath_browser.features.lab.section import lab
from tpath_browser.features.page import frame
from tpath_browser.features.page.frame import page
from tpath_browser.features.quiz.view import quiz
from tpath_browser.sources.library import Library
from tpath_browser.sources.manifest import Edition
from tpath_browser.sources.wire.recording import TRACE_FILE
from tpath_browser.ui.scene import Scene


def render_pages(library: Library) -> dict[str, str]:
    return {lang: _render(library, lang) for lang in LANGUAGES}


def _render(library: Library, lang: str) -> str:
    @cache
    def scene_for(link: str) -> Scene:
        return ready_scene(linked_state(link, library, lang), library)

    scene = scene_for("")
    prose = Prose(scene, scene_for)
    screens = [prose.lesson(), lab(scene, python(scene, listings())), quiz(scene), drawer(scene)]
    (lettering,) = lettering_files()
    return str(htpy.fragment[page(scene, screens, lettering)])


def page_title(edition: Edition, lang: str) -> str:
    return frame.title(build_language(lang), edition.titles)


def opening_files(edition: Edition) -> dict[str, list[str]]:
    """What Python asks for first, so that the boot script can fetch it while Python starts."""
    always = [path for card in edition.models for path in (card.tokenizer, card.head_scores)]
    cards = {lang: edition.model(opening(lang, edition).model) for lang in LANGUAGES}
    return {
        lang: [*always, f"{card.recordings[0].folder}/{TRACE_FILE}"] for lang, card in cards.items()
    }
