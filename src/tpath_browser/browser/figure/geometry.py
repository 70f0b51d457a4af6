"""Reads CSS lengths and SVG path data."""

import re
from collections.abc import Sequence

NUMBER = r"-?(?:\d+\.?\d*|\.\d+)(?:e-?\d+)?"
_TERM = re.compile(rf"(- )?({NUMBER})(%?)")
_COMMAND = re.compile(r"([A-DF-Za-df-z])([^A-DF-Za-df-z]*)")
_POINTS = {"M": 1, "L": 1, "T": 1, "S": 2, "Q": 2, "C": 3}  # in one step of each command


def numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(NUMBER, text)]


def pixels(length: str, whole: float = 0) -> float:
    """A computed length, which may be a calc() sum. `whole` is what a percentage is of."""
    terms = _TERM.findall(length)
    return sum(
        float(number) * (-1 if minus else 1) * (whole / 100 if percent else 1)
        for minus, number, percent in (terms if length.startswith("calc") else terms[:1])
    )


def lengths(css: str) -> list[str]:
    """ "0px calc(-100% - 3px)" -> ["0px", "calc(-100% - 3px)"]"""
    return re.findall(r"calc\([^)]*\)|[^\s,]+", css)


def transformed(path: str, matrix: Sequence[float]) -> str | None:
    """The same path with the matrix applied to its points. None if it has an arc."""
    a, b, c, d, e, f = matrix
    steps, here, start = [], (0.0, 0.0), (0.0, 0.0)
    for letter, arguments in _COMMAND.findall(path):
        command, values = letter.upper(), numbers(arguments)
        if command == "A":
            return None
        if command == "Z":
            steps.append("Z")
            here = start
        while values:
            x, y = here if letter.islower() else (0, 0)
            if command in "HV":
                value = values.pop(0)
                points = [(x + value, here[1]) if command == "H" else (here[0], y + value)]
            else:
                points = [(x + values.pop(0), y + values.pop(0)) for _ in range(_POINTS[command])]
            moved = (f"{a * x + c * y + e:.2f} {b * x + d * y + f:.2f}" for x, y in points)
            steps.append(("L" if command in "HV" else command) + " ".join(moved))
            here = points[-1]
            if command == "M":
                start, command = here, "L"  # further points are joined by lines
    return "".join(steps)
