"""Numbers as the page writes them: digits 0–9, a true minus sign, and always left to right."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from markupsafe import Markup, escape

DIGITS = 3  # the decimal places of a worked result
FEWEST_PLACES, MOST_PLACES = 2, 12

Round = Callable[[float], float]
Calculation = Callable[[Round], float]  # it passes each operand through the rounding it is given


def rounded(value: float, digits: int) -> float:
    """Halves go away from zero, as at school, also those that a float holds a hair too small."""
    if not math.isfinite(value):
        return value
    scale = 10.0**digits
    return math.copysign((abs(float(value)) * scale + 0.5000001) // 1 / scale, value)


@dataclass(frozen=True)
class Rounding:
    places: int

    def __call__(self, value: float) -> float:
        return rounded(value, self.places)

    def text(self, value: float) -> str:
        """A number that ends early, such as a published one, is given no more digits."""
        ends_early = math.isclose(value, rounded(value, FEWEST_PLACES), rel_tol=1e-12)
        return decimal_text(value, FEWEST_PLACES if ends_early else self.places)


def rounding_for(*calculations: Calculation, digits: int = DIGITS) -> Rounding:
    """The fewest places at which operands give the same results, to `digits`, as unrounded."""
    results = [rounded(calculate(float), digits) for calculate in calculations]
    fewest = DIGITS if digits >= DIGITS else FEWEST_PLACES
    for rounding in map(Rounding, range(fewest, MOST_PLACES)):
        with suppress(ZeroDivisionError):  # a divisor that needs more places
            if results == [rounded(calculate(rounding), digits) for calculate in calculations]:
                return rounding
    return Rounding(MOST_PLACES)


def as_printed(calculate: Calculation, digits: int = DIGITS) -> tuple[Rounding, float]:
    """How to round the operands, and what a calculator then makes of them."""
    rounding = rounding_for(calculate, digits=digits)
    return rounding, calculate(rounding)


def isolated(text: str) -> Markup:
    """Keeps a number, formula or name in its own order inside right-to-left text."""
    return Markup(f'<bdi dir="ltr">{escape(text)}</bdi>')


def decimal_text(value: float, digits: int = 2) -> str:
    text = "∞" if math.isinf(value) else f"{rounded(abs(value), digits):,.{digits}f}"
    return "−" + text if value < 0 and text.strip("0.") else text


def percent_text(share: float, digits: int = 1) -> str:
    """Only what is impossible reads 0%, and only what is certain reads 100%."""
    step, value = 10.0**-digits, 100 * float(share)
    if 0 < value < step:
        return f"<{step:.{digits}f}%"
    if 100 - step < value < 100:
        return f">{100 - step:.{digits}f}%"
    return decimal_text(value, digits if 0 < value < 100 else 0) + "%"


def decimal(value: float, digits: int = 2, *, starred: bool = False) -> Markup:
    return isolated(decimal_text(value, digits) + "*" * starred)


def whole(number: int, *, starred: bool = False) -> Markup:
    return decimal(number, 0, starred=starred)


def percent(share: float, digits: int = 1) -> Markup:
    return isolated(percent_text(share, digits))
