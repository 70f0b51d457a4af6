"""What an addressed number is called, and how formulas and their numbers are written."""

import math
import re

from htpy import Element, Node, p
from markupsafe import Markup, escape

from tpath_browser.analysis.steps import Operand
from tpath_browser.features.lab.head_grid import head_words
from tpath_browser.model.activations import Address
from tpath_browser.model.provenance import Provenance
from tpath_browser.ui.numbers import decimal, isolated, percent, percent_text
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.figures import selectable

DIGITS, PUBLISHED_DIGITS = 3, 2
SUBSCRIPT, SUPERSCRIPT = re.compile(r"_([a-z])"), re.compile(r"\^\[(.*?)\]")


def title(scene: Scene, address: Address) -> Markup:
    return scene.say(address.activation.title)


def place(scene: Scene, address: Address) -> Markup:
    """Which token, block, head and dimension the number is of."""
    activation, token = address.activation, scene.labels[address.token]
    if activation.of_the_vocabulary:
        candidate = scene.candidate(address.index, address.token)
        return scene.say("of {candidate} after {token}", candidate=candidate, token=token)
    if activation.of_two_tokens:
        key = scene.labels[address.index]
        what = scene.say("query {query}, key {key}", query=token, key=key)
    else:
        what = scene.say("{token}, number {index}", token=token, index=address.index + 1)
    if not activation.of_a_block:
        return what
    if activation.of_a_head:
        return head_words(scene, address.block, address.head) + " · " + what
    return scene.say("Block {block}", block=address.block + 1) + " · " + what


def figure(value: float, address: Address | None = None) -> Markup:
    return (
        percent(value, 2)
        if address and address.activation.step == "softmax"
        else decimal(value, DIGITS)
    )


def headline(value: float, address: Address, provenance: Provenance) -> Markup:
    """A published number gets no more digits than its paper gave it."""
    if address.activation.step == "softmax":
        return isolated(percent_text(value, 2) + "*" * provenance.starred)
    digits = PUBLISHED_DIGITS if provenance.kind == "published" else DIGITS
    return decimal(value, digits, starred=provenance.starred and math.isfinite(value))


def followable(operand: Operand) -> Element:
    return selectable(operand.address, figure(*operand))


def symbols(text: str) -> Markup:
    """A formula from plain text, where x_i is a subscript and e^[x] a superscript."""
    marked = SUPERSCRIPT.sub(r"<sup>\1</sup>", SUBSCRIPT.sub(r"<sub>\1</sub>", escape(text)))
    return Markup('<bdi dir="ltr">{}</bdi>').format(Markup(marked))


def formula(text: str) -> Element:
    return p(".step-formula")[symbols(text)]


def worked(text: str, *values: Node, result: Markup) -> Element:
    """The formula with its real operands in place of each {}, and what it comes to."""
    parts = escape(text).split("{}")
    filled = [[words, value] for words, value in zip(parts, [*values, None], strict=True)]
    return p(".step-worked", dir="ltr")[filled, isolated("\xa0=\xa0"), result]


def bracketed(value: float, shown: Node | None = None) -> Node:
    """A negative number after an operator needs brackets."""
    shown = figure(value) if shown is None else shown
    return ["(", shown, ")"] if round(value, DIGITS) < 0 else shown
