"""Reads the text, a passage a line, and sets some of it aside to test on."""

import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tpath_browser.build.errors import BuildError
from tpath_browser.build.training.recipe import Recipe

FEWEST_CHARACTERS = 20_000
HELD_OUT_ONE_IN = 40
MAIN = ""  # the part that no --repeat names

LONGEST_LINE = 20_000  # characters; anything longer is no paragraph
LONGEST_MEAN_LINE = 2_000  # nor are the lines of a file that averages more
# As much as fits: all that is left, or to a sentence's end, or to a space, or to anywhere.
PASSAGE = re.compile(r".{1,500}$|.{1,500}(?:[.!?؟۔।](?=\s)|[。！？])|.{1,500}(?=\s)|.{1,500}")

LEFT_BY_SYSTEMS = re.compile(r"(?i)\..*|~\$.*|.*~|thumbs\.db|desktop\.ini|__macosx|\$recycle\.bin")
DOCUMENTS = {".pdf", ".rtf", ".htm", ".html"}  # these can be valid UTF-8, and mostly markup

Parts = dict[str, list[str]]  # lines, by the --repeat path that their file is under


@dataclass(frozen=True)
class Corpus:
    training: Parts
    held_out: Parts


def read_parts(folder: Path, repeated: list[str]) -> Parts:
    if folder.is_file():
        raise BuildError(f"{folder} is a file: put it in a folder, and give that folder.")
    if not folder.is_dir():
        raise BuildError(f"There is no folder {folder}.")
    parts: Parts = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_file() and not any(map(LEFT_BY_SYSTEMS.fullmatch, name.parts)):
            part = next((part for part in repeated if name.is_relative_to(part)), MAIN)
            parts.setdefault(part, []).extend(_read_lines(path))
    if not any(parts.values()):
        raise BuildError(f"There is no text in {folder}.")
    return {part: lines for part, lines in parts.items() if lines}


def _read_lines(path: Path) -> list[str]:
    advice = f"{path} is not plain text in UTF-8: save it as that, or move it out of the folder."
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise BuildError(advice) from None
    if "\0" in text or path.suffix.lower() in DOCUMENTS:
        raise BuildError(advice)
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    has_paragraphs = sum(map(len, lines)) <= LONGEST_MEAN_LINE * len(lines)
    return [
        passage.strip()
        for line in lines
        for passage in (
            [line] if has_paragraphs and len(line) <= LONGEST_LINE else PASSAGE.findall(line)
        )
        if passage.strip()
    ]


def read_training_text(recipe: Recipe) -> Parts:
    parts = read_parts(recipe.text, list(recipe.repeats))
    lines = {line for part in parts.values() for line in part}
    if (characters := sum(map(len, lines))) < FEWEST_CHARACTERS:
        raise BuildError(
            f"There is too little text in {recipe.text}: {characters:,} characters, without its "
            f"repeated lines. Training needs {FEWEST_CHARACTERS:,}, and millions to write well."
        )
    if missing := recipe.repeats.keys() - parts.keys():
        raise BuildError(f"--repeat names {min(missing)}, and {recipe.text} has no text there.")
    if MAIN not in parts:
        raise BuildError("--repeat names all of the text; leave some of it to be read as usual.")
    return parts


def set_aside(recipe: Recipe, parts: Parts, normalise: Callable[[str], str]) -> Corpus:
    """No held-out line is trained on, however it is spelt and wherever else it stands."""
    if recipe.held_out:
        held_out = read_parts(recipe.held_out, list(recipe.repeats))
    else:
        held_out = {
            part: _shuffled(lines)[: len(set(lines)) // HELD_OUT_ONE_IN or part == MAIN]
            for part, lines in parts.items()
        }
    held_out = {part: lines for part, lines in held_out.items() if any(map(normalise, lines))}
    if not held_out:
        raise BuildError("The held-out lines hold only marks: give some text with --held-out.")
    kept_out = {normalise(line) for lines in held_out.values() for line in lines}
    training = {
        part: [line for line in map(normalise, lines) if line and line not in kept_out]
        for part, lines in parts.items()
    }
    for part, lines in training.items():
        if not lines:
            raise BuildError(f"Without the held-out lines, {recipe.text / part} has no text left.")
    return Corpus(training, {part: _shuffled(lines) for part, lines in held_out.items()})


def _shuffled(lines: list[str]) -> list[str]:
    """Each line once, in an order that depends on nothing but the lines."""
    return sorted(set(lines), key=lambda line: (zlib.crc32(line.encode()), line))
