"""One worked line: a formula, the same with numbers put in, and its result."""

from collections.abc import Sequence

import numpy as np
from htpy import Element, Node, div, li, span
from markupsafe import Markup

from tpath_browser.analysis.steps import largest_terms, strongest
from tpath_browser.features.arithmetic.mathml import (
    Term,
    fraction,
    math,
    named,
    number,
    operand,
    power,
    row,
)
from tpath_browser.model.weights import Floats
from tpath_browser.ui.scene import Scene

SHOWN_TERMS = 3


def worked(
    name: str, title: Node, formula: Term, pieces: Sequence[Term], result: Node, note: Node = None
) -> Element:
    """A line may break between its `pieces`. Without any, it gives only the result."""
    return li(".worked", data_line=name)[
        div(".what")[title],
        div(".formula", dir="ltr")[math(formula)],
        div(".filled", dir="ltr")[
            [math(piece) for piece in pieces],
            span(".outcome")[math("=") if pieces else None, span(".result")[result]],
        ],
        note and div(".aside")[note],
    ]


def others(scene: Scene, total: float, count: int) -> Markup:
    """The terms that are not written out, as one."""
    words = scene.count("{n} more term", "{n} more terms", count)
    return row("+", named(operand(total), words))


def products(scene: Scene, left: Floats, right: Floats, first: int = 0) -> list[Term]:
    """A sum of products: the term from the lines above, the largest others, and the rest."""
    terms = left.astype(np.float64) * right
    shown = list(dict.fromkeys([first, *largest_terms(terms, SHOWN_TERMS)]))[:SHOWN_TERMS]
    pieces: list[Term] = [
        row("+", operand(left[at]), "×", operand(right[at]))
        if place
        else row(number(left[at]), "×", operand(right[at]))
        for place, at in enumerate(shown)
    ]
    if hidden := len(terms) - len(shown):
        pieces.append(others(scene, float(np.delete(terms, shown).sum()), hidden))
    return pieces


def softmax_pieces(scene: Scene, scores: Floats) -> list[Term]:
    """The best score's share: its own term is 1, the runner-up's is written out."""
    best, *second = strongest(scores, 2)
    below: list[Term] = ["1"]
    if second:
        gap = row(float(scores[second[0]]), "−", operand(scores[best]))
        below += ["+", power("e", gap)]
    if len(scores) > 2:
        rest = np.exp(np.delete(scores, [best, *second]) - scores[best])
        below.append(others(scene, float(rest.sum()), len(rest)))
    return [fraction("1", row(*below))]
