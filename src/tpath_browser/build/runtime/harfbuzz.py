"""What the page fetches when a figure is first saved: HarfBuzz, and fonts that it can read."""

import io
import zipfile
from functools import cache
from importlib.metadata import version
from pathlib import Path

from tpath_browser.build.cache import cached, code_of
from tpath_browser.build.files import Files, hashed_name
from tpath_browser.build.runtime import pins
from tpath_browser.build.runtime.packages import Wheel

UHARFBUZZ = Wheel(
    "uharfbuzz",
    "0.57.0",
    "430b78efc0cff3365461ff79e0d0a944cda17253171d5a4f8cf4615ebde08541",
    "pyemscripten_2026_0_wasm32",
)
_FONTS = {  # by the names that browser/figure/lettering.py knows them by
    "sans-400": (pins.PLEX_SANS, "latin-400"),
    "sans-600": (pins.PLEX_SANS, "latin-600"),
    "arabic-400": (pins.PLEX_ARABIC, "arabic-400"),
    "arabic-600": (pins.PLEX_ARABIC, "arabic-600"),
    "mono-400": (pins.PLEX_MONO, "latin-400"),
    "math-400": (pins.NOTO_MATH, "latin-400"),
    "symbols-400": (pins.NOTO_SYMBOLS, "symbols-400"),
}


@cache
def lettering_files() -> Files:
    """One zip, by its path in the site."""
    key = [*code_of(_write), version("fonttools").encode()]
    (file,) = cached("Packing the lettering for figures", key, _write).iterdir()
    return {f"runtime/{file.name}": file}


def _write(folder: Path) -> None:
    members = {name: data for name, data in UHARFBUZZ.files().items() if ".dist-info" not in name}
    for name, (package, cut) in _FONTS.items():
        stem = package.name.removeprefix("@fontsource/")
        members[f"fonts/{name}.ttf"] = _plain(package.files()[f"files/{stem}-{cut}-normal.woff2"])
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for name in sorted(members):
            member = zipfile.ZipInfo(name)  # undated, so that builds agree
            member.create_system = 0
            zipped.writestr(member, members[name], zipfile.ZIP_DEFLATED)
    data = archive.getvalue()
    (folder / hashed_name("lettering", ".zip.bin", data)).write_bytes(data)


def _plain(woff2: bytes) -> bytes:
    from fontTools.ttLib.woff2 import decompress  # slow to import, and a warm build never needs it

    font = io.BytesIO()
    decompress(io.BytesIO(woff2), font)
    return font.getvalue()
