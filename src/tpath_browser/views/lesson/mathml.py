"""MathML from a few small parts. latex2mathml is not shipped, and these are filled in the page."""

from markupsafe import Markup, escape

from tpath_browser.views.numbers import decimal_text

Part = str | float  # markup is kept, a float is a number, and other text is spelled as a formula
DIGITS = 3


def number(value: float, digits: int = DIGITS) -> Markup:
    return Markup(f"<mn>{decimal_text(value, digits)}</mn>")


def operand(value: float, digits: int = DIGITS) -> Markup:
    """A number after an operator, in brackets if it is negative."""
    shown = number(value, digits)
    return row("(", shown, ")") if "−" in shown else shown


def row(*parts: Part) -> Markup:
    """row("x_1 +", 0.5) is x with the subscript 1, plus 0.500."""
    return Markup("<mrow>{}</mrow>").format(Markup().join(map(_part, parts)))


def fraction(above: Part, below: Part) -> Markup:
    return Markup("<mfrac>{}{}</mfrac>").format(row(above), row(below))


def root(*parts: Part) -> Markup:
    return Markup("<msqrt>{}</msqrt>").format(row(*parts))


def power(base: Part, exponent: Part) -> Markup:
    return Markup("<msup>{}{}</msup>").format(row(base), row(exponent))


def named(value: Markup, words: str) -> Markup:
    """A number with a word or two under it."""
    return Markup("<munder>{}<mtext><bdi>{}</bdi></mtext></munder>").format(value, words)


def math(*parts: Part) -> Markup:
    return Markup('<math dir="ltr" displaystyle="true">{}</math>').format(row(*parts))


def _part(part: Part) -> Markup:
    if isinstance(part, Markup):
        return part
    if isinstance(part, str):
        return Markup("".join(map(_symbol, part.split())))
    return number(part)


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
