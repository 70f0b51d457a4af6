"""Compiles each language's catalogues, assets/strings/<language>/*.po, into one."""

import io
from datetime import UTC, datetime
from functools import cache

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from tpath_browser.app.state import LANGUAGES
from tpath_browser.build.paths import ASSETS
from tpath_browser.ui.language import Language


def read_catalogues(code: str) -> dict[str, Catalog]:
    """By file name. English has none, since the code holds it."""
    paths = sorted((ASSETS / "strings" / code).glob("*.po"))
    return {path.name: read_po(io.BytesIO(path.read_bytes()), locale=code) for path in paths}


@cache
def compiled(code: str) -> bytes:
    no_date = datetime.fromtimestamp(0, UTC)  # today's would make every build differ
    merged = Catalog(locale=code, fuzzy=False, creation_date=no_date, revision_date=no_date)
    for catalogue in read_catalogues(code).values():
        for message in catalogue:
            if message.id:
                merged[message.id] = message
    file = io.BytesIO()
    write_mo(file, merged)
    return file.getvalue()


def build_language(code: str) -> Language:
    return Language(code, compiled(code))


def shipped_files() -> dict[str, bytes]:
    return {f"strings/{code}.mo": compiled(code) for code in LANGUAGES}
