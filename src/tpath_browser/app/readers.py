"""Each kind of value as a link spells it. A reader raises ValueError for what it cannot read."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from tpath_browser.model.edits import POSITIONS, Off, Part

Reader = Callable[[str], Any]  # raises ValueError for what it cannot understand

LARGEST_WHOLE = 2**32

PART = re.compile(r"(?:h(?P<head>\d+\.\d+)|m(?P<mlp>\d+)|b(?P<block>\d+))")


def one_of(options: Iterable[str]) -> Reader:
    def read(raw: str) -> str:
        if (word := one_word(raw)) not in options:
            raise ValueError(raw)
        return word

    return read


def number_from(kind: Callable[[str], float], low: float, high: float = LARGEST_WHOLE) -> Reader:
    def read(raw: str) -> float:
        value = kind(raw.replace("٫", ".").replace(",", "."))  # both kinds read any script's digits
        if not low <= value <= high:  # also refuses nan
            raise ValueError(raw)
        return round(abs(value), 6)

    return read


def any_text(raw: str) -> str:
    return raw


def one_word(raw: str) -> str:
    return raw.strip().lower()


def _items(raw: str) -> list[str]:
    return re.split("[,،]", raw.lower())


def token_ids(raw: str) -> tuple[int, ...]:
    return tuple(map(from_zero, _items(raw)))


def _part(raw: str) -> Part:
    if raw == "pos":
        return POSITIONS
    match = PART.fullmatch(raw)
    if not match or not (kind := match.lastgroup):
        raise ValueError(raw)
    return Part(kind, *(from_one(number) - 1 for number in match[kind].split(".")))


def parts_off(raw: str) -> Off:
    return frozenset(_part(item.strip()) for item in _items(raw))


from_zero, from_one = number_from(int, 0), number_from(int, 1)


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
