"""Draws the page for each language at build time, with the views that the browser uses."""

from collections.abc import Sequence
from functools import cache

from htpy import fragment

from tpath_browser.analysis.queries import Logits
from tpath_browser.app.link import from_link
from tpath_browser.app.state import LANGUAGES, opening
from tpath_browser.build.models.prepare import PreparedModel
from tpath_browser.build.pages import inside, prose, teaching
from tpath_browser.build.pages.scenes import ready_scene
from tpath_browser.build.pages.strings import build_language
from tpath_browser.features.page.frame import Contents, page, title
from tpath_browser.sources.manifest import Edition
from tpath_browser.sources.wire.recording import TRACE_FILE
from tpath_browser.ui.scene import Scene


def render_pages(edition: Edition, models: Sequence[PreparedModel]) -> dict[str, str]:
    return {lang: _render(edition, models[0], lang) for lang in LANGUAGES}


def _render(edition: Edition, model: PreparedModel, lang: str) -> str:
    @cache
    def scene_for(link: str) -> Scene:
        return ready_scene(from_link(link, lang), edition, model)

    scene = scene_for("")
    parts = (prose.lesson, inside.inside, teaching.teaching, prose.reference)
    contents = Contents(
        parts=[part(scene, scene_for) for part in parts],
        header_tools=teaching.header_tools(scene),
        path_tools=teaching.path_tools(scene),
        footer_tools=teaching.footer_tools(scene),
    )
    return str(fragment[page(scene, contents)])


def page_title(edition: Edition, lang: str) -> str:
    return title(build_language(lang), edition.titles)


def opening_files(edition: Edition) -> dict[str, list[str]]:
    """What Python asks for first, so that the boot script can fetch it while Python starts."""
    always = [path for card in edition.models for path in (card.tokenizer, card.head_scores)]
    example = edition.models[0].examples[0]
    names = (TRACE_FILE, Logits(len(example.ids) - 1).file_name)
    recorded = [f"{example.folder}/{name}" for name in names]
    return {lang: always + recorded * (opening(lang).source == "model") for lang in LANGUAGES}
