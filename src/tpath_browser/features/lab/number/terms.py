"""Operands as tables. A long sum shows its largest terms, all the others as one, and the total."""

from collections.abc import Callable, Sequence
from math import fsum

import numpy as np
from htpy import Element, Node, table, tbody, td, tfoot, th, tr
from markupsafe import Markup, escape

from tpath_browser.analysis.steps import Operand, Vector, largest_terms
from tpath_browser.features.lab.number.names import figure, followable, symbols
from tpath_browser.ui.numbers import decimal
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.tables import bar, column_heads, signed_bar

SHOWN_TERMS = 8
WEIGHT_DIGITS = 4


def entry(vector: Vector, index: int) -> Element | Markup:
    """One operand: a number to follow back, or a learned weight."""
    value = float(vector.values[index])
    if vector.address is None:
        return decimal(value, WEIGHT_DIGITS)
    return followable(Operand(value, vector.address(index)))


def terms_table(
    scene: Scene,
    columns: Sequence[Node],
    terms: Vector,
    describe: Callable[[int], Sequence[Node]],
    bias: float | None = None,
    *,
    shown: int = SHOWN_TERMS,
    chosen: int | None = None,
) -> Element:
    """`describe` gives the cells before a term: its name, then its operands."""
    listed = largest_terms(terms.values, shown)
    if chosen is not None and chosen not in listed:
        listed.append(chosen)
    lines: list[tuple[int | None, Sequence[Node], float]] = [
        (index, describe(index), float(terms.values[index])) for index in listed
    ]
    if len(rest := np.delete(terms.values, listed)):
        others = scene.count("{n} other term", "{n} other terms", len(rest))
        lines.append((None, [others], float(rest.sum(dtype=np.float64))))
    if bias is not None:
        lines.append((None, [scene.say("Bias")], bias))
    values = [value for _, _, value in lines]
    limit, signed = max(map(abs, values)), min(values) < 0

    def line(index: int | None, cells: Sequence[Node], value: float, mark: str) -> Markup:
        """Formatted directly, since a dot product lists every one of its terms."""
        term = entry(terms, index) if terms.address and index is not None else figure(value)
        name, *operands = map(escape, cells)
        marked = ' class="selected"' * (chosen is not None and index == chosen)
        return Markup(
            f'<tr{marked}><th scope="row" colspan="{len(columns) - len(cells)}">{name}</th>'
            + "".join(f"<td>{operand}</td>" for operand in operands)
            + f'<td data-term="{value!r}">{escape(term)}{mark}</td></tr>'
        )

    marks = [signed_bar(value, limit) if signed else bar(value / (limit or 1)) for value in values]
    return table(".table.terms")[
        column_heads(columns),
        tbody[[line(*each, mark) for each, mark in zip(lines, marks, strict=True)]],
        tfoot[line(None, [scene.say("Total")], fsum(values), "")],
    ]


def operand_table(*lines: tuple[str, Node, Node]) -> Element:
    """Each line is a symbol, what it stands for, and its value."""
    return table(".table.operands")[
        tbody[
            [
                tr[th(scope="row")[symbols(symbol)], td[meaning], td[value]]
                for symbol, meaning, value in lines
            ]
        ]
    ]
