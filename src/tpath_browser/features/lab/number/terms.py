"""Operands as tables. A long sum shows its largest terms, all the others as one, and the total."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from htpy import Element, Node, table, tbody, td, tfoot, th, tr
from markupsafe import Markup, escape

from tpath_browser.analysis.steps import Vector, largest_terms
from tpath_browser.features.arithmetic.mathml import heading
from tpath_browser.features.arithmetic.workings import Given
from tpath_browser.ui.numbers import DIGITS, Round, decimal, isolated, rounding_for
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.figures import selectable
from tpath_browser.ui.widgets.tables import bar, column_heads, signed_bar

SHOWN_TERMS = 8


def entry(vector: Vector, index: int, places: int = DIGITS) -> Element | Markup:
    """One operand: a number to follow back, or a learned weight."""
    shown = decimal(vector.values[index], places)
    return selectable(vector.address(index), shown) if vector.address else shown


def terms_table(
    scene: Scene,
    columns: Sequence[Node],
    terms: Vector,
    names: Callable[[int], Sequence[Node]],
    operands: Sequence[Vector],
    term: Callable[[Round, int], float],
    *,
    bias: float | None = None,
    digits: int = DIGITS,
    shown: int = SHOWN_TERMS,
    chosen: int | None = None,
) -> Element:
    """`term` works one out from its printed operands. A `chosen` one is divided by the total."""
    listed = largest_terms(terms.values, shown)
    if chosen is not None and chosen not in listed:
        listed.append(chosen)
    rest = np.delete(terms.values, listed)
    others = scene.count("{n} other term", "{n} other terms", len(rest))
    closing = {others: rest.sum()} if len(rest) else {}
    closing |= {} if bias is None else {scene.say("Bias"): bias}

    def column(r: Round) -> list[float]:
        return [r(term(r, index)) for index in listed] + [r(value) for value in closing.values()]

    def calculate(r: Round) -> float:
        return sum(column(r)) if chosen is None else r(term(r, chosen)) / sum(column(r))

    rounding = rounding_for(calculate, digits=digits)
    values, places = column(rounding), rounding.places
    limit, signed = max(map(abs, values)), min(values) < 0

    def line(cells: Sequence[Node], value: float, index: int | None = None) -> Markup:
        """Formatted directly, since a dot product lists every one of its terms."""
        name, *middle = map(escape, cells)
        marked = ' class="selected"' * (chosen is not None and index == chosen)
        followable = terms.address and index is not None and entry(terms, index, places)
        mark = signed_bar(value, limit) if signed else bar(value / (limit or 1))
        return Markup(
            f'<tr{marked}><th scope="row" colspan="{len(columns) - len(cells)}">{name}</th>'
            + "".join(f"<td>{cell}</td>" for cell in middle)
            + f"<td>{followable or decimal(value, places)}{mark}</td></tr>"
        )

    lines = [
        line([*names(at), *(entry(vector, at, places) for vector in operands)], value, at)
        for at, value in zip(listed, values, strict=False)
    ] + [line([name], rounding(value)) for name, value in closing.items()]
    total = tr[
        th(scope="row", colspan=len(columns) - 1)[scene.say("Total")],
        td(data_term=repr(sum(column(float))))[
            decimal(sum(values), digits if chosen is None else places)
        ],
    ]
    return table(".table.terms")[column_heads(columns), tbody[lines], tfoot[total]]


def legend(givens: Iterable[Given]) -> Node:
    """What each letter of a formula stands for, and its value."""
    lines = [
        tr[
            th(scope="row")[heading(letter)],
            td[meaning],
            td[selectable(address, isolated(shown)) if address else isolated(shown)],
        ]
        for letter, meaning, shown, address in givens
    ]
    return lines and table(".table.operands")[tbody[lines]]
