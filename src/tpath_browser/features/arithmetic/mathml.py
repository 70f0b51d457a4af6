"""MathML from a few small parts. latex2mathml is not shipped, and these are filled in the page."""

import re
from functools import lru_cache

from markupsafe import Markup, escape

NEGATIVE_OPERAND = re.compile(r"(?<=[+−×] )−\S+")


def row(*parts: str) -> Markup:
    """Markup is kept, and other text is spelled word by word: "x_1 + −0.5" is x₁ + (−0.5)."""
    return Markup(f"<mrow>{''.join(map(_part, parts))}</mrow>")


def fraction(above: str, below: str) -> Markup:
    return Markup(f"<mfrac>{row(above)}{row(below)}</mfrac>")


def root(*parts: str) -> Markup:
    return Markup(f"<msqrt>{row(*parts)}</msqrt>")


def power(base: str, exponent: str) -> Markup:
    return Markup(f"<msup>{_bracketed(base)}{row(exponent)}</msup>")


def named(number: str, words: str) -> Markup:
    """A number with a word or two under it."""
    return Markup(f"<munder>{_bracketed(number)}<mtext><bdi>{escape(words)}</bdi></mtext></munder>")


def math(*parts: str) -> Markup:
    return Markup(f'<math dir="ltr" displaystyle="true">{row(*parts)}</math>')


def heading(*parts: str) -> Markup:
    """For a table's head, which a screen reader repeats at each cell and wants as plain text."""
    formula = math(*parts)
    plain = Markup('<span class="screen-reader">{}</span>').format(formula.striptags())
    return plain + Markup('<span aria-hidden="true">{}</span>').format(formula)


def _bracketed(text: str) -> Markup:
    return row(f"( {text} )" if text.startswith("−") else text)


def _part(part: str) -> str:
    if isinstance(part, Markup):
        return part
    return "".join(map(_symbol, NEGATIVE_OPERAND.sub(r"( \g<0> )", part).split()))


@lru_cache(maxsize=256)
def _symbol(word: str) -> str:
    base, _, subscript = word.partition("_")
    if subscript:
        return f"<msub>{_symbol(base)}{_symbol(subscript)}</msub>"
    if "·" in word[1:]:
        return "<mo>·</mo>".join(map(_symbol, word.split("·")))
    if word.endswith("′"):
        return f"<msup>{_symbol(word[:-1])}<mo>′</mo></msup>"
    if word.removeprefix("−")[:1].isdigit():
        return f"<mn>{escape(word)}</mn>"
    if word in "()":
        return f'<mo stretchy="false">{word}</mo>'
    if word in ("+", "−", "×", "÷"):  # spaced as between two terms, even at the start of a piece
        return f'<mo form="infix">{word}</mo>'
    return f"<mi>{escape(word)}</mi>" if word[0].isalpha() else f"<mo>{escape(word)}</mo>"
