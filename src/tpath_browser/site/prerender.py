"""Draws the page for each language at build time, with the views that the browser uses."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module

from htpy import fragment

from tpath_browser.compute.questions import Logits
from tpath_browser.compute.recording import TRACE_FILE
from tpath_browser.edition import Edition
from tpath_browser.link import from_link
from tpath_browser.site.models import PreparedModel
from tpath_browser.site.scenes import ready_scene
from tpath_browser.site.strings import build_language
from tpath_browser.state import LANGUAGES, opening
from tpath_browser.views.page import Contents, page, title
from tpath_browser.views.scene import Scene


def render_pages(edition: Edition, models: Sequence[PreparedModel]) -> dict[str, str]:
    return {lang: _render(edition, models[0], lang) for lang in LANGUAGES}


def _render(edition: Edition, model: PreparedModel, lang: str) -> str:
    @cache
    def scene_for(link: str) -> Scene:
        return ready_scene(from_link(link, lang), edition, model)

    def part(module, name, *args):  # type: ignore[no-untyped-def]
        try:
            found = import_module(f"tpath_browser.site.{module}")
        except ModuleNotFoundError as error:
            if error.name != f"tpath_browser.site.{module}":
                raise
            return None
        return getattr(found, name)(scene, *args)

    scene = scene_for("")
    contents = Contents(
        parts=[
            part("lesson", "lesson", scene_for),
            part("inside", "inside", scene_for),
            part("teaching", "teaching", scene_for),
            part("lesson", "reference", scene_for),
        ],
        header_tools=part("teaching", "header_tools"),
        path_tools=part("teaching", "path_tools"),
        footer_tools=part("teaching", "footer_tools"),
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
