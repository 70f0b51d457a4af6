"""A state as the fragment of a link, and back. Controls name their changes in the same words."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, unquote_plus

from tpath_browser.app.keys import Changes, Key
from tpath_browser.app.readers import written
from tpath_browser.app.state import CORE_KEYS, Problem, State, opening, sent_to, text_problem
from tpath_browser.model.edits import NOTHING_OFF
from tpath_browser.sources.manifest import Edition

SHOWN_CHARACTERS = 40  # of a part that was not understood
ALWAYS_WRITTEN = (State.lang, State.source)  # without them, a link opens as the reader's page does
NAME_A_PROMPT: tuple[Key[Any], ...] = (State.source, State.model, State.text, State.off)

Keys = Mapping[str, Key[Any]]  # by name


def fragment(**values: object) -> str:
    """fragment(block=3, token=None) -> "block=3&token=" """
    return "&".join(f"{key}={quote(written(value), safe=',')}" for key, value in values.items())


def ignored(key: str, raw: str) -> Problem:
    """Names a part of a link that is not used."""
    shown = f"{key}={raw}" if raw else key
    shown = shown if len(shown) <= SHOWN_CHARACTERS else shown[:SHOWN_CHARACTERS] + "…"
    return Problem("link", shown)


def to_link(state: State) -> str:
    """Only what differs from the defaults, and no text that the page would refuse."""
    own = sorted(state.held.keys() - CORE_KEYS, key=lambda key: key.name)
    values = {
        key.name: value
        for key in (*CORE_KEYS, *own)
        if key.read and ((value := state[key]) != key.default or key in ALWAYS_WRITTEN)
        if not (isinstance(value, str) and text_problem(value))
    }
    # Chat apps and mail take a last stop or dash for the sentence's, and drop it.
    return re.sub(r"[._~,-]$", lambda last: f"%{ord(last[0]):02X}", fragment(**values))


def _parts(link: str) -> list[str]:
    """An editor's HTML may have left `&amp;` between them."""
    return [part for part in re.split("&(?:amp;)*", link.lstrip("#?"), flags=re.I) if part]


def read_link(link: str, keys: Keys) -> tuple[dict[Key[Any], Any], list[Problem]]:
    """The values that can be understood, and a problem for each that cannot."""
    values, problems = {}, []
    for part in _parts(link):
        name, _, raw = part.partition("=")
        try:
            name, raw = (unquote_plus(each, errors="strict") for each in (name, raw))
            key = keys[name.strip().lower()]
            values[key] = key.value_of(raw)
        except (KeyError, ValueError):
            problems.append(ignored(name, raw))
    return values, problems


def changed(state: State, values: Changes) -> State:
    """Apply some of a link's values to a state."""
    values = dict(values)
    on_course = values.get(State.source, state.source) == "course"
    if on_course and (values.get(State.text) or values.get(State.off)):
        values[State.source] = "model"  # the course example has one text, and no parts
    elif on_course:
        values[State.off] = NOTHING_OFF
    if values.get(State.p) is not None:
        values[State.k] = State.k.default
    state |= values
    return sent_to(state, section) if (section := values.get(State.section)) else state


def from_link(link: str, keys: Keys, edition: Edition, default_lang: str) -> State:
    values, problems = read_link(link, keys)
    overruled: list[Key[Any]] = [State.k] if values.get(State.p) is not None else []
    if values.get(State.source) == "course":
        overruled += [key for key in (State.text, State.off) if values.get(key)]
    problems += [ignored(key.name, written(values.pop(key))) for key in overruled if key in values]
    lang = values.get(State.lang, default_lang)
    start = State({State.lang: lang}) if values.keys() & NAME_A_PROMPT else opening(lang, edition)
    return changed(start, values) | {State.problems: tuple(problems)}
