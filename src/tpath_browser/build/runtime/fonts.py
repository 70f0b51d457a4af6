"""The page's fonts and their @font-face rules."""

import base64
import io
import json
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from tpath_browser.build.cache import cached, code_of
from tpath_browser.build.files import Files, hashed_name
from tpath_browser.build.runtime import pins
from tpath_browser.build.runtime.packages import NpmPackage

_SYMBOLS = "␣∞√→←↑↓↵⇥●○◌✓✗≈≤≥∑Σμσεγβπ⊕▾▴▸◂−×÷·…"
_MATHEMATICS = (
    range(0x20, 0x100),  # Latin
    range(0x302, 0x305),  # hats and bars
    range(0x391, 0x3F6),  # Greek
    range(0x2016, 0x2065),  # norms, primes and invisible operators
    range(0x2102, 0x212F),  # ℝ, and the italic h
    range(0x2190, 0x2195),  # arrows
    range(0x2202, 0x222C),  # operators
    range(0x2248, 0x2266),  # relations
    range(0x2295, 0x229A),
    range(0x22A4, 0x22F0),
    range(0x27E8, 0x27EA),  # angle brackets
    range(0x1D400, 0x1D468),  # bold and italic Latin
    range(0x1D6E2, 0x1D71C),  # italic Greek
)


@dataclass(frozen=True)
class Face:
    family: str
    weight: int
    unicode_range: str
    woff2: bytes


def build_fonts(text: str, *, inline: bool) -> tuple[str, Files]:
    """The CSS and the files that it names. The symbols cover those that `text` uses."""
    rules = []
    files: Files = {}
    for face in _faces({ord(symbol) for symbol in _SYMBOLS + text if _is_symbol(symbol)}):
        if inline:  # an offline edition has no files but scripts
            address = "data:font/woff2;base64," + base64.b64encode(face.woff2).decode()
        else:
            stem = f"fonts/{face.family.lower().replace(' ', '-')}-{face.weight}"
            address = hashed_name(stem, ".woff2", face.woff2)
            files[address] = face.woff2
        rules.append(
            f'@font-face{{font-family:"{face.family}";font-weight:{face.weight};font-display:swap;'
            f'src:url("{address}") format("woff2");unicode-range:{face.unicode_range}}}'
        )
    return "\n".join([*rules, 'math{font-family:"Path Math",math}']), files


def _is_symbol(character: str) -> bool:
    return character > "~" and not "\u0600" <= character <= "\u06ff"


def _faces(symbols: set[int]) -> list[Face]:
    def cut(folder: Path) -> None:
        faces = [
            *_whole("IBM Plex Sans", pins.PLEX_SANS, "latin", (400, 600)),
            *_whole("IBM Plex Sans Arabic", pins.PLEX_ARABIC, "arabic", (400, 600)),
            *_whole("IBM Plex Mono", pins.PLEX_MONO, "latin", (400,)),
            *_symbol_faces(symbols),
        ]
        index = [(face.family, face.weight, face.unicode_range) for face in faces]
        (folder / "index.json").write_text(json.dumps(index))
        for number, face in enumerate(faces):
            (folder / f"{number}.woff2").write_bytes(face.woff2)

    key = [*code_of(cut), version("fonttools").encode(), repr(sorted(symbols)).encode()]
    folder = cached("Cutting the fonts", key, cut)
    return [
        Face(family, weight, unicode_range, (folder / f"{number}.woff2").read_bytes())
        for number, (family, weight, unicode_range) in enumerate(
            json.loads((folder / "index.json").read_bytes())
        )
    ]


def _whole(family: str, package: NpmPackage, script: str, weights: Iterable[int]) -> list[Face]:
    covered = json.loads(package.files()["unicode.json"])[script]
    return [Face(family, weight, covered, _woff2(package, script, weight)) for weight in weights]


def _symbol_faces(symbols: set[int]) -> list[Face]:
    mathematics = _woff2(pins.NOTO_MATH, "latin")
    in_formulas = symbols.union(*_MATHEMATICS)
    first, covered = _subset("Path Symbols", mathematics, symbols)
    second, _ = _subset("Path Symbols", _woff2(pins.NOTO_SYMBOLS, "symbols"), symbols - covered)
    return [first, second, _subset("Path Math", mathematics, in_formulas, formulas=True)[0]]


def _subset(
    family: str, woff2: bytes, wanted: set[int], *, formulas: bool = False
) -> tuple[Face, set[int]]:
    from fontTools import subset, ttLib  # slow to import, and a warm build never needs it

    font = ttLib.TTFont(io.BytesIO(woff2), recalcTimestamp=False)
    options = subset.Options(layout_features=["*"] if formulas else [])
    if not formulas:
        options.drop_tables += ["MATH"]  # the rules and extra glyphs for stretching signs
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=wanted)
    subsetter.subset(font)
    result = io.BytesIO()
    font.save(result)
    covered = set(font.getBestCmap())
    unicode_range = ",".join(f"U+{code:X}" for code in sorted(covered))
    return Face(
        family, 400, "U+0-10FFFF" if formulas else unicode_range, result.getvalue()
    ), covered


def _woff2(package: NpmPackage, script: str, weight: int = 400) -> bytes:
    name = package.name.removeprefix("@fontsource/")
    return package.files()[f"files/{name}-{script}-{weight}-normal.woff2"]
