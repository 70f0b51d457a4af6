"""A state as the fragment of a link, and back. Controls name their changes in the same words."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, quote

from tpath_browser.analysis.heads import KINDS
from tpath_browser.app.state import (
    LANGUAGES,
    MAX_TEMPERATURE,
    SECTIONS,
    STAGES,
    Problem,
    State,
    opening,
    text_problem,
    with_language,
    with_prompt,
)
from tpath_browser.model.activations import Address
from tpath_browser.model.edits import POSITIONS, Off, Part

Reader = Callable[[str], Any]  # raises ValueError for what it cannot understand
LARGEST_WHOLE = 2**32
SHOWN_CHARACTERS = 40  # of a part that was not understood
PART = re.compile(r"(?:h(?P<head>\d+\.\d+)|m(?P<mlp>\d+)|b(?P<block>\d+))")


def _choice(options: Iterable[str]) -> Reader:
    def read(raw: str) -> str:
        if (word := raw.strip().lower()) not in options:
            raise ValueError(raw)
        return word

    return read


def _number(kind: Callable[[str], float], low: float, high: float = LARGEST_WHOLE) -> Reader:
    def read(raw: str) -> float:
        value = kind(raw.replace("٫", ".").replace(",", "."))  # both kinds read any script's digits
        if not low <= value <= high:  # also refuses nan
            raise ValueError(raw)
        return round(abs(value), 6)

    return read


def _text(raw: str) -> str:
    return raw


def _items(raw: str) -> list[str]:
    return re.split("[,،]", raw.lower())


def _ids(raw: str) -> tuple[int, ...]:
    return tuple(map(_whole, _items(raw)))


def _part(raw: str) -> Part:
    if raw == "pos":
        return POSITIONS
    match = PART.fullmatch(raw)
    if not match or not (kind := match.lastgroup):
        raise ValueError(raw)
    return Part(kind, *(_counted(number) - 1 for number in match[kind].split(".")))  # type: ignore[arg-type]


def _off(raw: str) -> Off:
    return frozenset(_part(item.strip()) for item in _items(raw))


_whole, _counted = _number(int, 0), _number(int, 1)
READERS: dict[str, Reader] = {
    "lang": _choice(LANGUAGES),
    "source": _choice(("course", "model")),
    "model": str.lower,
    "text": _text,
    "added": _ids,
    "off": _off,
    **dict.fromkeys(("block", "head", "token", "word"), _counted),
    "t": _number(float, 0, MAX_TEMPERATURE),
    "k": _whole,
    "p": _number(float, 0, 1),
    "seed": _whole,
    "open": _choice(STAGES),
    **dict.fromkeys(("section", "embed"), _choice(SECTIONS)),
    **dict.fromkeys(("split", "corpus"), _text),
    "value": Address.parse,
    **dict.fromkeys(("merge", "merges", "draws", "candidate", "versus"), _whole),
    **dict.fromkeys(("chunk", "tour", "journey", "question"), _counted),
    "kind": _choice(KINDS),
    "code": _choice(STAGES),
}
MAY_BE_EMPTY = ("split", "corpus")  # for any other key, an empty value means its default


def written(value: object) -> str:
    """A state's value as a link spells it."""
    if value is None:
        return ""
    if isinstance(value, Part):
        spelling = {"positions": "pos", "head": "h{}.{}", "mlp": "m{}", "block": "b{}"}
        return spelling[value.kind].format(value.block + 1, value.head + 1)
    if isinstance(value, frozenset):
        return ",".join(map(written, sorted(value)))
    if type(value) is tuple:
        return ",".join(map(str, value))
    if isinstance(value, float):
        return f"{value:.6f}".rstrip("0").rstrip(".")
    return str(value)


def fragment(**values: object) -> str:
    """fragment(block=3, token=None) -> "block=3&token=" """
    return "&".join(f"{key}={quote(written(value), safe=',')}" for key, value in values.items())


def to_link(state: State) -> str:
    """Only what differs from the defaults, and no text that the page would refuse."""
    default = State()
    values = {
        key: value
        for key in READERS
        if (value := getattr(state, key)) != getattr(default, key) or key in ("lang", "source")
        if not (isinstance(value, str) and text_problem(value))
    }
    if state.p is not None:
        values.pop("k", None)
    return fragment(**values)


def ignored(key: str, raw: str) -> Problem:
    """Names a part of a link that is not used."""
    shown = f"{key}={raw}" if raw else key
    shown = shown if len(shown) <= SHOWN_CHARACTERS else shown[:SHOWN_CHARACTERS] + "…"
    return Problem("link", shown)


def read(pairs: Iterable[tuple[str, str]]) -> tuple[dict[str, Any], list[Problem]]:
    """The values that can be understood, and a problem for each that cannot."""
    values: dict[str, Any] = {}
    problems = []
    for given, raw in pairs:
        key = given.strip().lower()
        try:
            reader = READERS[key]
            values[key] = reader(raw) if raw or key in MAY_BE_EMPTY else getattr(State, key)
        except (KeyError, ValueError):
            problems.append(ignored(given, raw))
    return values, problems


def read_fragment(link: str) -> tuple[dict[str, Any], list[Problem]]:
    pairs, broken = [], []
    for part in link.removeprefix("#").split("&"):
        try:
            pairs += parse_qsl(part, keep_blank_values=True, errors="strict")
        except UnicodeError:
            broken.append(ignored(part, ""))
    values, problems = read(pairs)
    return values, broken + problems


def changed(state: State, values: dict[str, Any]) -> State:
    """Apply some of a link's values to a state."""
    values = dict(values)
    if "lang" in values:
        state = with_language(state, values.pop("lang"))
    if values.keys() & {"source", "text", "model"}:
        source = values.pop("source", "model" if values.get("text") else state.source)
        state = with_prompt(state, source, values.pop("text", None))
    if values.get("off") and state.source == "course":  # which has no parts to switch off
        state = with_prompt(state, "model", None)
    if "k" in values:
        values.setdefault("p", None)
    state = replace(state, **values)
    return state if state.p is None else replace(state, k=State.k)


def from_link(link: str, default_lang: str) -> State:
    values, problems = read_fragment(link)
    if values.get("p") is not None and "k" in values:
        problems.append(ignored("k", written(values.pop("k"))))
    if values.get("source") == "course":
        problems += [ignored(k, written(values.pop(k))) for k in ("text", "off") if values.get(k)]
    elif values.keys() & {"model", "off"}:
        values["source"] = "model"
    state = changed(opening(values.get("lang", default_lang)), values)
    return replace(state, problems=tuple(problems))
