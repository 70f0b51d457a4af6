"""Numbers as the page writes them: digits 0–9, a true minus sign, and always left to right."""

import math

from markupsafe import Markup, escape


def isolated(text: str) -> Markup:
    """Keeps a number, formula or name in its own order inside right-to-left text."""
    return Markup(f'<bdi dir="ltr">{escape(text)}</bdi>')


def decimal_text(value: float, digits: int = 2) -> str:
    text = "∞" if math.isinf(value) else f"{abs(value):,.{digits}f}"
    return "−" + text if value < 0 and text.strip("0.") else text


def percent_text(share: float, digits: int = 1) -> str:
    """Only what is impossible reads 0%, and only what is certain reads 100%."""
    step, value = 10.0**-digits, 100 * float(share)
    if 0 < value < step:
        return f"<{step:.{digits}f}%"
    if 100 - step < value < 100:
        return f">{100 - step:.{digits}f}%"
    return f"{value:.{digits}f}%" if 0 < value < 100 else f"{value:.0f}%"


def decimal(value: float, digits: int = 2, *, starred: bool = False) -> Markup:
    return isolated(decimal_text(value, digits) + "*" * starred)


def whole(number: int, *, starred: bool = False) -> Markup:
    return decimal(number, 0, starred=starred)


def percent(share: float, digits: int = 1) -> Markup:
    return isolated(percent_text(share, digits))
