"""Vectors and matrices as figures whose every cell can be read and selected."""

import numpy as np
from htpy import Element, Node, button, div, figcaption, figure, img, span
from markupsafe import Markup

from tpath_browser.app.link import fragment
from tpath_browser.model.activations import Address
from tpath_browser.model.weights import Floats
from tpath_browser.ui.labels import token_labels, word_spans
from tpath_browser.ui.numbers import decimal, decimal_text, isolated, percent, percent_text
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets import pictures

PRINTED_CELLS = 6  # a matrix up to this size prints its numbers
MARKED_CELLS = 10  # up to this size, each masked cell says −∞
LABELLED_ROWS = 20
DEEPEST_CELL = 0.68  # of the full colour: print on it has a contrast of 4.5 in both themes
FULL_COLOUR_SHARE = 0.99  # a few huge values would otherwise leave all the others pale


def selectable(address: Address, shown: Node) -> Element:
    """A number that opens its own arithmetic."""
    return button(".value", type="button", data_set=fragment(value=address))[shown]


def strip(
    scene: Scene, values: Floats, title: Node, address: Address | None = None, *, grey: bool = False
) -> Element:
    """A vector, or a few rows of vectors, left to right. `address` is that of its first value."""
    rows = np.atleast_2d(values)
    sizes = np.sort(np.abs(rows), axis=None)
    limit = float(sizes[round(FULL_COLOUR_SHARE * (len(sizes) - 1))])
    ramp = np.linspace(-limit, limit, 32)

    def paint(values: Floats) -> str:
        if grey:
            return pictures.shaded(values / (2 * limit or 1) + 0.5, "embedding")
        return pictures.diverging(values, limit)

    beyond = limit < float(sizes[-1])
    ends = [
        isolated(sign * beyond + decimal_text(end)) for sign, end in (("≤ ", -limit), ("≥ ", limit))
    ]
    return figure(".strip")[
        figcaption[span[title], _legend(paint(ramp), *ends)],
        _cells(scene, rows, paint(rows), address),
    ]


def matrix(scene: Scene, values: Floats, title: Node, address: Address) -> Element:
    """One head's [query, key] table, with the range of what it shows. Queries are the rows."""
    size, weights = len(values), address.name == "weight"
    finite = values[np.isfinite(values)]
    low, high = float(finite.min()), float(finite.max())

    def paint(values: Floats) -> str:
        if weights:
            return pictures.shaded(values / high * DEEPEST_CELL, "attention")
        return pictures.diverging(values, max(-low, high) / DEEPEST_CELL)

    names = _axis_names(scene)
    ends = (decimal(end, 1 if address.name == "dot" else 2) for end in (low, high))
    marker = div(".selected-row", style=f"--row:{scene.position}")
    return figure(".matrix", style=f"--size:{size}", data_low=str(low), data_high=str(high))[
        figcaption[span[title], _legend(paint(np.linspace(low, high, 32)), *ends)],
        div(".keys", aria_hidden="true")[names or scene.say("keys")],
        div(".queries", aria_hidden="true")[names or scene.say("queries")],
        _cells(scene, values, paint(values), address, _printed(values, address.name), marker),
    ]


def _axis_names(scene: Scene) -> list[Element]:
    """Each token's, or else each word's that is wide enough. With none, the axis has its title."""
    pieces, size = scene.pieces, len(scene.pieces)
    spans = [range(at, at + 1) for at in range(size)]
    if size > LABELLED_ROWS or any(label.has_bytes for label in scene.labels):
        spans = word_spans(pieces)
    labels = token_labels(tuple(b"".join(pieces[each.start : each.stop]) for each in spans))
    return [
        span(
            class_={"selected": scene.position in each},
            style=f"--at:{each.start + 1}/{each.stop + 1}",
        )[label]
        for each, label in zip(spans, labels, strict=True)
        if len(each) * LABELLED_ROWS >= size
    ]


def cell_reading(scene: Scene, address: Address) -> Markup:
    """What the pointer or the arrow keys find at one cell."""
    value, labels = scene.trace.value(address), scene.labels
    shown = decimal(value, 3, starred=scene.run.values.starred)
    if address.activation.of_two_tokens:
        return scene.say(
            "query {query}, key {key}: {value}",
            query=labels[address.token],
            key=labels[address.index],
            value=percent(value) if address.name == "weight" else shown,
        )
    return scene.say(
        "{token}, number {index}: {value}",
        token=labels[address.token],
        index=address.index + 1,
        value=shown,
    )


def _legend(ramp: str, low: Markup, high: Markup) -> Element:
    return span(".legend", dir="ltr")[low, img(src=ramp, alt=""), high]


def _printed(values: Floats, name: str) -> Node:
    if len(values) > MARKED_CELLS:
        return name == "scaled" and span(".masked-corner")[isolated("−∞")]

    def text(value: float, masked: bool) -> str:
        if len(values) > PRINTED_CELLS and value != -np.inf:
            return ""
        if name == "weight":
            return percent_text(value if value or masked else 1e-9, 0).replace("<", "&lt;")
        return decimal_text(value, 1)

    cells = (
        f'<span dir="ltr">{text(value, key > query)}</span>'
        for query, row in enumerate(values.tolist())
        for key, value in enumerate(row)
    )
    return div(".printed", aria_hidden="true")[Markup("".join(cells))]


def _cells(
    scene: Scene, values: Floats, picture: str, address: Address | None, *over: Node
) -> Element:
    """browser/tools/cells.py turns the pointer and the arrow keys into addresses."""
    rows, columns = values.shape
    finite = values[np.isfinite(values)]
    summary = scene.say(
        "{rows} × {columns} numbers, from {low} to {high}.",
        rows=rows,
        columns=columns,
        low=decimal_text(float(finite.min())),
        high=decimal_text(float(finite.max())),
    )
    image = img(src=picture, alt="")
    if address is None:
        return div(".cells", role="img", aria_label=summary)[image, over]
    return div(
        ".cells",
        role="application",
        tabindex="0",
        aria_label=summary + " " + scene.say("Arrow keys read them; Enter explains one."),
        data_cells=str(address),
        data_shape=f"{rows},{columns}",
    )[image, over]
