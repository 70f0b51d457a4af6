"""MathML from a few small parts. latex2mathml is not shipped, and these are filled in the page."""

from functools import lru_cache

from markupsafe import Markup, escape

from tpath_browser.ui.numbers import decimal_text

Term = str | float  # markup is kept, a float is a number, and other text is spelled as a formula
DIGITS = 3


def number(value: float, digits: int = DIGITS) -> Markup:
    return Markup(f"<mn>{decimal_text(value, digits)}</mn>")


def operand(value: float) -> Markup:
    """A number after an operator, in brackets if it is negative."""
    shown = number(value)
    return row("(", shown, ")") if "−" in shown else shown


def row(*parts: Term) -> Markup:
    """row("x_1 +", 0.5) is x with the subscript 1, plus 0.500."""
    return Markup(f"<mrow>{''.join(map(_part, parts))}</mrow>")


def fraction(above: Term, below: Term) -> Markup:
    return Markup(f"<mfrac>{row(above)}{row(below)}</mfrac>")


def root(*parts: Term) -> Markup:
    return Markup(f"<msqrt>{row(*parts)}</msqrt>")


def power(base: Term, exponent: Term) -> Markup:
    return Markup(f"<msup>{row(base)}{row(exponent)}</msup>")


def named(value: Markup, words: str) -> Markup:
    """A number with a word or two under it."""
    return Markup(f"<munder>{value}<mtext><bdi>{escape(words)}</bdi></mtext></munder>")


def math(*parts: Term) -> Markup:
    return Markup(f'<math dir="ltr" displaystyle="true">{row(*parts)}</math>')


def _part(part: Term) -> str:
    if isinstance(part, Markup):
        return part
    if isinstance(part, str):
        return "".join(map(_symbol, part.split()))
    return number(part)


@lru_cache(maxsize=256)
def _symbol(word: str) -> str:
    base, _, subscript = word.partition("_")
    if subscript:
        return f"<msub>{_symbol(base)}{_symbol(subscript)}</msub>"
    if word.endswith("′"):
        return f"<msup>{_symbol(word[:-1])}<mo>′</mo></msup>"
    if word[0].isdigit():
        return f"<mn>{escape(word)}</mn>"
    if word in "()":
        return f'<mo stretchy="false">{word}</mo>'
    if word in ("+", "−", "×", "÷"):  # spaced as between two terms, even at the start of a piece
        return f'<mo form="infix">{word}</mo>'
    return f"<mi>{escape(word)}</mi>" if word[0].isalpha() else f"<mo>{escape(word)}</mo>"
