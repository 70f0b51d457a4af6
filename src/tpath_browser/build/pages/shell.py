"""Fills in index.html."""

import json
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass

from markupsafe import escape

from tpath_browser.app.events import keys_of
from tpath_browser.build.errors import BuildError
from tpath_browser.build.paths import ASSETS, ROOT
from tpath_browser.build.runtime.parts import Runtime
from tpath_browser.features.registry import FEATURES, SCREEN_OF
from tpath_browser.sources.manifest import Edition
from tpath_browser.ui.language import RIGHT_TO_LEFT

LINK_KEYS = [name for name, key in keys_of(FEATURES).items() if key.read]
_SLOT = re.compile(r"<!--build:(\w+)-->.*?<!--/build-->", re.DOTALL)


@dataclass(frozen=True)
class Shell:
    edition: Edition
    pages: Mapping[str, str]  # by language, like the next two
    titles: Mapping[str, str]
    opening: Mapping[str, list[str]]  # the files that Python asks for first
    runtime: Runtime
    styles: str

    def render(self, files_from: str = "host", payload: str = "") -> bytes:
        """`files_from` tells the boot script where files are: "host", "scripts" or "page"."""
        first = self.edition.language or "ar"
        languages = sorted(self.pages, key=lambda lang: lang != first)
        slots = {
            "title": f"<title>{escape(self.titles[first])}</title>",
            "styles": _raw_text("style", "", self.styles),
            "pages": "\n".join(map(self._page, languages)),
            "boot": self._settings(files_from)
            + _raw_text("script", "", (ASSETS / "boot.js").read_text("utf-8")),
            "payload": payload,
        }
        template = (ROOT / "index.html").read_text("utf-8")
        return _SLOT.sub(lambda slot: slots[slot[1]], template).encode()

    def _page(self, lang: str) -> str:
        direction = "rtl" if lang in RIGHT_TO_LEFT else "ltr"
        attributes = f' data-page="{lang}" lang="{lang}" dir="{direction}"'
        return _raw_text("noscript", attributes, self.pages[lang])

    def _settings(self, files_from: str) -> str:
        settings = {
            "edition": self.edition.to_json(),
            "language": self.edition.language,
            "titles": self.titles,
            "opening": self.opening,
            # An LMS's query must not outrank the place that it kept for the student.
            "queryKeys": [] if self.edition.format == "scorm" else LINK_KEYS,
            "screens": SCREEN_OF,
            "runtime": self.runtime.paths,
            "wasmSize": self.runtime.wasm_size,
            "filesFrom": files_from,
            "pyscript": tomllib.loads((ROOT / "pyscript.toml").read_text("utf-8")),
        }
        text = json.dumps(settings, sort_keys=True).replace("<", r"\u003c")
        return _raw_text("script", ' type="application/json" id="tpath-build"', text)


def style_sheets() -> str:
    sheets = sorted((ASSETS / "styles").glob("*.css"))
    styles = "\n".join(sheet.read_text("utf-8") for sheet in sheets)
    return styles + _light_theme(styles)


def _light_theme(styles: str) -> str:
    """A browser without light-dark() would else have no colours at all."""
    colours = "".join(map(":".join, re.findall(r"(--[\w-]+): light-dark\((#\w+,)", styles)))
    rules = f":root{{{colours.replace(',', ';')}color-scheme:light!important}}"
    return f"@supports not (color:light-dark(#000,#fff)){{{rules}#menu .theme{{display:none}}}}"


def _raw_text(tag: str, attributes: str, content: str) -> str:
    if f"</{tag}" in content.lower():
        raise BuildError(f"The page's <{tag}> would end early: its content holds </{tag}>.")
    return f"<{tag}{attributes}>{content}</{tag}>"
