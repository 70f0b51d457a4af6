"""Everything that decides what the page shows. Features add keys of their own to these."""

from collections.abc import Iterable
from types import MappingProxyType
from typing import Any, NamedTuple

from tpath_browser.app.keys import PROMPT, Changes, Key, Limits, Value, a_section, a_token
from tpath_browser.app.readers import (
    any_text,
    from_one,
    from_zero,
    number_from,
    one_of,
    one_word,
    parts_off,
    token_ids,
)
from tpath_browser.model.edits import NOTHING_OFF, Off
from tpath_browser.sources.manifest import Edition

LANGUAGES = ("ar", "en")
MAX_CHARACTERS = 10_000  # of any text that a student enters
MAX_TEMPERATURE = 10
DEFAULT_TOP_P = 0.9


class Problem(NamedTuple):
    """Something to tell the student. features/page/notices.py has the words for each cause."""

    cause: str
    detail: str = ""
    size: int = 0
    limit: int = 0


def _has_parts(off: Off, limits: Limits) -> bool:
    config = limits.source.config
    return all(part.block < config.blocks and part.head < config.heads for part in off)


def _has_ids(ids: tuple[int, ...], limits: Limits) -> bool:
    """Without weights, nothing can follow the first drawn token."""
    return all(map(limits.source.has_token, ids)) and (limits.source.has_weights or len(ids) == 1)


class State:
    """It never changes. Blocks, heads, tokens and steps count from 1, as they do in links."""

    # The prompt
    lang = Key("lang", "ar", one_of(LANGUAGES))
    source = Key("source", "model", one_of(("course", "model")))
    model = Key[str | None]("model", None, str.lower)  # None is the edition's first
    text = Key[str | None]("text", None, any_text, follows=("source", "model"))  # None: an example
    added = Key[tuple[int, ...]]("added", (), token_ids, _has_ids, follows=PROMPT)
    off = Key("off", NOTHING_OFF, parts_off, _has_parts, needs_weights=True)

    # The selection. With no block or head, the model's opening one is shown.
    block = Key[int | None](
        "block",
        None,
        from_one,
        lambda n, limits: n <= limits.source.config.blocks,
        of_the_view=True,
    )
    head = Key[int | None](
        "head", None, from_one, lambda n, limits: n <= limits.source.config.heads, of_the_view=True
    )
    token = Key[int | None]("token", None, from_one, a_token, follows=PROMPT, of_the_view=True)

    # Sampling. `p` replaces `k`, and with no seed each draw is fresh.
    t = Key("t", 0.8, number_from(float, 0, MAX_TEMPERATURE), of_the_view=True)
    k = Key(
        "k", 5, from_zero, lambda k, limits: k <= limits.source.config.vocabulary, of_the_view=True
    )
    p = Key[float | None]("p", None, number_from(float, 0, 1), follows=("k",), of_the_view=True)
    seed = Key[int | None]("seed", None, from_zero)

    # The place
    section = Key[str | None]("section", None, one_word, a_section)
    embed = Key[str | None]("embed", None, one_word, a_section)
    visits = Key("visits", 0)  # counts the times that the page was sent to its section

    draft = Key[str | None]("draft", None, typed=True)  # what is in the box, and has not been run
    own_text = Key("own_text", "", typed=True)  # the student's latest, which no control loses
    hover = Key[int | None]("hover", None, follows=PROMPT)
    live = Key("live", "absent")  # the model's weights are "absent", "loading" or "ready"
    downloaded = Key[tuple[str, ...]]("downloaded", ())  # the models that this browser has kept
    loaded = Key("loaded", 0, follows=("live",))  # percent
    problems = Key[tuple[Problem, ...]]("problems", ())

    __slots__ = ("__dict__", "held")
    held: Changes  # the keys that differ from their defaults

    def __init__(self, values: Changes = MappingProxyType({})) -> None:
        held = {key: value for key, value in values.items() if value != key.default}
        object.__setattr__(self, "held", MappingProxyType(held))
        vars(self).update({key.name: value for key, value in held.items()})

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A state never changes: make another with `|`.")

    def __getitem__(self, key: Key[Value]) -> Value:
        return self.held.get(key, key.default)

    def get(self, key: Key[Value | None], otherwise: Value) -> Value:
        return otherwise if (value := self[key]) is None else value

    def __or__(self, changes: Changes) -> "State":
        """With these values, and without those that follow them."""
        names = {key.name for key in changes}
        kept = {key: value for key, value in self.held.items() if names.isdisjoint(key.follows)}
        return State({**kept, **changes})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self.held == other.held

    def __repr__(self) -> str:
        return f"State({vars(self)})"

    def without(self, keys: Iterable[Key[Any]]) -> "State":
        """With the defaults for these keys, and nothing else changed."""
        return State({**self.held, **{key: key.default for key in keys}})

    def plain(self) -> "State":
        return self.without(key for key in self.held if key.of_the_view)


CORE_KEYS: tuple[Key[Any], ...] = tuple(key for key in vars(State).values() if isinstance(key, Key))


def opening(lang: str, edition: Edition) -> State:
    """The edition's first model, but in Arabic the first that knows Arabic."""
    card = edition.model_for(lang) if lang == "ar" else edition.models[0]
    return State({State.lang: lang, State.model: edition.link_key(card)})


def sent_to(state: State, section: str) -> State:
    return state | {State.section: section, State.visits: state.visits + 1}


def step(number: int, by: int, count: int) -> int:
    """The next or previous block or head, going round at the ends."""
    return (number - 1 + by) % count + 1


def text_problem(text: str) -> Problem | None:
    """Why the tokenizer cannot take this text, if it cannot."""
    if len(text) > MAX_CHARACTERS:
        return Problem("characters", size=len(text), limit=MAX_CHARACTERS)
    try:
        text.encode()
    except UnicodeEncodeError as error:
        return Problem("surrogate", f"U+{ord(text[error.start]):04X}", size=error.start + 1)
    return None
