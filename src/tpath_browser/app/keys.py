"""One piece of the state, declared once: its default, its link form, its range and its resets."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Self, TypeVar, overload

from tpath_browser.app.readers import Reader
from tpath_browser.sources.source import Source

Value = TypeVar("Value")
PROMPT = ("source", "model", "text", "added")  # what a key follows if it points into the prompt


class Limits(NamedTuple):
    """What a value may be held against."""

    source: Source
    tokens: int
    sections: Collection[str]


@dataclass(frozen=True, eq=False)
class Key(Generic[Value]):
    name: str
    default: Value
    read: Reader | None = None  # a key without one is not in links
    fits: Callable[[Any, Limits], bool] | None = None  # not asked of the default
    follows: tuple[str, ...] = ()  # a change to one of these keys resets this one
    of_the_view: bool = False  # the tour and the self-checks reset it, to show a known view
    needs_weights: bool = False  # its view is not final while they are on their way
    may_be_empty: bool = False  # or an empty value in a link means the default
    shown_in: tuple[str, ...] = ()  # a share of any other section leaves it out
    stored: str = ""  # its name in the browser's storage, if it outlives a visit
    typed: bool = False  # it is the student's writing and is in no link, so the tab keeps it

    def value_of(self, text: str) -> Value:
        """Raises ValueError if the text is no value of this key."""
        if self.read is None:
            raise ValueError(self.name)
        return self.read(text) if text or self.may_be_empty else self.default

    @overload
    def __get__(self, state: None, owner: type) -> Self: ...

    @overload
    def __get__(self, state: object, owner: type) -> Value: ...

    def __get__(self, state: object, owner: type) -> Self | Value:
        """`State.block` is the key, and `state.block` is its value."""
        return self if state is None else self.default


Changes = Mapping[Key[Any], Any]


def a_token(number: int, limits: Limits) -> bool:
    return number <= limits.tokens


def an_id(token: int, limits: Limits) -> bool:
    return limits.source.has_token(token)


def a_section(name: str, limits: Limits) -> bool:
    return name in limits.sections
