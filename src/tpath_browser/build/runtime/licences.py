"""The licences of everything that a built site carries, as one text."""

import fnmatch
from collections.abc import Mapping
from pathlib import Path

from tpath_browser.build.cache import cached, code_of
from tpath_browser.build.paths import ROOT
from tpath_browser.build.runtime import pins
from tpath_browser.build.runtime.harfbuzz import UHARFBUZZ
from tpath_browser.build.runtime.packages import BROWSER_PYTHON, NpmPackage, Wheel

_PACKAGES = (
    pins.PYSCRIPT,
    pins.IDIOMORPH,
    pins.JAX,
    pins.NUMPY,
    pins.MICROPIP,
    pins.HTPY,
    pins.MARKUPSAFE,
    UHARFBUZZ,
    pins.PLEX_SANS,
    pins.PLEX_ARABIC,
    pins.PLEX_MONO,
    pins.NOTO_MATH,
    pins.NOTO_SYMBOLS,
)

_CHANGES = """\
PyScript is changed in a few places, so that it starts from a file and in a sandbox.
The page's copies of numpy and of Python's standard library are cut down and compiled.
The fonts "Path Symbols" and "Path Math" are subsets of Noto Sans Math and Noto Sans Symbols 2."""

_PYODIDE = """\
Pyodide is unchanged. Its source, and that of the software compiled into it, is at
https://github.com/pyodide/pyodide

"""

_GPT2 = """\
Each model, with its tokenizer and the values recorded from it, is under its publisher's
licence, which its model card names. GPT-2 is Copyright (c) 2019 OpenAI, under the
Modified MIT License: https://github.com/openai/gpt-2/blob/master/LICENSE
The vocabulary o200k_base is Copyright (c) 2022 OpenAI, under the MIT License, as the
package js-tiktoken carries it: https://github.com/openai/tiktoken/blob/main/LICENSE"""


def licences(models: Mapping[str, str]) -> str:
    """`models` has each model's own text by its name, and empty where it has none."""
    folder = cached("Collecting the licences", code_of(_collect), _collect)
    return "".join(
        [
            _section("Transformer Path", (ROOT / "LICENSE").read_text("utf-8")),
            _section("Models: " + ", ".join(models), _GPT2),
            *(_section(name, text) for name, text in models.items() if text),
            (folder / "third-party.txt").read_text("utf-8"),
        ]
    )


def _collect(folder: Path) -> None:
    mozilla_licence = _texts(pins.MICROPIP)  # Pyodide's package has no copy of its own
    sections = [
        _section("Changes to third-party software", _CHANGES),
        _section(f"pyodide {pins.PYODIDE.version}", _PYODIDE + mozilla_licence),
        _section(f"Python {BROWSER_PYTHON}", _texts(pins.TYPING_EXTENSIONS)),
        *(_section(f"{each.name} {each.version}", _texts(each)) for each in _PACKAGES),
    ]
    (folder / "third-party.txt").write_text("".join(sections), "utf-8")


def _texts(package: NpmPackage | Wheel) -> str:
    files = package.files()
    names = fnmatch.filter(files, "*.dist-info/licenses/*") or ["LICENSE"]
    return "\n\n".join(files[name].decode() for name in sorted(names))


def _section(title: str, text: str) -> str:
    return f"{'=' * 79}\n{title}\n{'=' * 79}\n\n{text.strip()}\n\n"
