"""A lecturer's course file: the title, the first language and the example prompts."""

import difflib
import re
import tomllib
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tpath_browser.app.state import LANGUAGES
from tpath_browser.build.errors import BuildError

_KEYS = ("title", "language", "prompts")
_CURLY_QUOTES = "“”„‘’«»"
_PLAIN_SPELLING = dict.fromkeys(_CURLY_QUOTES, '"') | dict.fromkeys("،؛，", ",")


@dataclass(frozen=True)
class Course:
    titles: dict[str, str] = field(default_factory=dict)
    language: str | None = None
    prompts: tuple[str, ...] | None = None  # None keeps the built-in examples


def read_course(path: Path) -> Course:
    try:
        text = path.read_text("utf-8-sig")
        return _course(tomllib.loads(text))
    except OSError as error:
        raise BuildError(f"Cannot read the course file {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise BuildError(f"{path} is not UTF-8 text: save it again as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise BuildError(f"{path} is not valid TOML: {_explain(error, text)}.") from error
    except BuildError as error:
        raise BuildError(f"{path}: {error}") from error


def _explain(error: tomllib.TOMLDecodeError, text: str) -> str:
    """Names a character that only looks right, as word processors and Arabic keyboards type."""
    lines = text.split("\n")
    place = re.search(r"at line (\d+), column (\d+)\)$", str(error))
    row, column = map(int, place.groups()) if place else (len(lines), len(lines[-1]) + 1)
    line = lines[row - 1]
    # A text that is closed with a curly quote runs on, so the parser stops some way after it.
    unpaired = re.sub("“[^“]*?”|‘[^‘]*?’|«[^«]*?»", "", line[:column])
    quotes = [character for character in unpaired if character in _CURLY_QUOTES]
    for character in [*line[column - 1 : column], *reversed(quotes)]:
        found = f"line {row} has U+{ord(character):04X} {unicodedata.name(character, '')}"
        if character in _PLAIN_SPELLING:
            return f"{found} ({character}); type {_PLAIN_SPELLING[character]} in its place"
        if not character.isascii() and not character.isprintable():
            return f"{found}, which cannot be seen, at column {column}; delete it"
    return str(error)


def _course(table: dict[str, Any]) -> Course:
    settings = _known_keys(table, _KEYS)
    if not settings:
        raise BuildError(f"it sets none of {', '.join(_KEYS)}.")
    return Course(
        _titles(settings["title"]) if "title" in settings else {},
        _language(settings["language"]) if "language" in settings else None,
        _prompts(settings["prompts"]) if "prompts" in settings else None,
    )


def _known_keys(table: dict[str, Any], known: tuple[str, ...], prefix: str = "") -> dict[str, Any]:
    settings = {}
    for key, value in table.items():
        name = key.lower()
        if prefix and name in _KEYS:
            raise BuildError(f"`{key}` must come before the [title] table.")
        if name not in known:
            choices = " or ".join(difflib.get_close_matches(name, known, 1) or known)
            raise BuildError(f"unknown key `{prefix}{key}`; did you mean {choices}?")
        if name in settings:
            raise BuildError(f"`{prefix}{key}` is set twice.")
        settings[name] = value
    return settings


def _titles(value: object) -> dict[str, str]:
    if not isinstance(value, dict):
        return dict.fromkeys(LANGUAGES, _title("title", value))
    by_language = _known_keys(value, LANGUAGES, "title.")
    return {lang: _title(f"title.{lang}", by_language[lang]) for lang in sorted(by_language)}


def _title(key: str, value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise BuildError(f"`{key}` must be some text in quotes.")
    title = " ".join(value.split())
    if any(unicodedata.category(character) == "Cc" for character in title):
        raise BuildError(f"`{key}` holds a control character; write a backslash as \\\\.")
    return title


def _language(value: object) -> str:
    language = value.strip().lower() if isinstance(value, str) else None
    if language not in LANGUAGES:
        raise BuildError(f'`language` must be "ar" or "en", not {value!r}.')
    return language


def _prompts(value: object) -> tuple[str, ...]:
    if not isinstance(value, list) or not value:
        raise BuildError('`prompts` must be a list of texts, such as ["The cat sat on the"].')
    for number, prompt in enumerate(value, 1):
        if not isinstance(prompt, str) or not prompt.strip():
            raise BuildError(f"item {number} of `prompts` must be some text in quotes.")
        if value.index(prompt) < number - 1:
            raise BuildError(f"item {number} of `prompts` repeats item {value.index(prompt) + 1}.")
    return tuple(value)
