"""Steps that add up products: q · k, weights × values, and a row against a weight column."""

import numpy as np
from htpy import Element, Node, details, p, summary

from tpath_browser.analysis.steps import Products, Vector, largest_terms
from tpath_browser.features.lab.number.names import formula, symbols, title
from tpath_browser.features.lab.number.terms import SHOWN_TERMS, entry, terms_table
from tpath_browser.model.activations import Address
from tpath_browser.ui.placeholders import model_offer
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.figures import strip


def _products(left: Vector, right: Vector) -> Vector:
    return Vector(left.values.astype(np.float64) * right.values)


def _picture(scene: Scene, vector: Vector, name: Node) -> Element:
    return strip(scene, vector.values, name, vector.address(0) if vector.address else None)


def dot_product(scene: Scene, step: Products, address: Address) -> Node:
    q, k = step.left, step.right
    assert k is not None
    terms = _products(q, k)
    columns = [*map(symbols, ("i", "q_i", "k_i", "q_i × k_i"))]

    def describe(index: int) -> list[Node]:
        return [index + 1, entry(q, index), entry(k, index)]

    return [
        p[scene.say("Multiply the query by the key, number by number, and add the products up.")],
        formula("q · k = Σ q_i × k_i"),
        _picture(scene, q, scene.say("The query of {token}", token=scene.labels[address.token])),
        _picture(scene, k, scene.say("The key of {token}", token=scene.labels[address.index])),
        strip(scene, terms.values, scene.say("Their products")),
        terms_table(scene, columns, terms, describe),
        len(terms.values) > SHOWN_TERMS
        and details[
            summary[scene.say("Every term")],
            terms_table(scene, columns, terms, describe, shown=len(terms.values)),
        ],
    ]


def mixed_values(scene: Scene, step: Products) -> Node:
    weights, values, labels = step.left, step.right, scene.labels
    assert values is not None
    return [
        p[scene.say("Each visible token gives its value, in proportion to its attention weight.")],
        formula("z = Σ a_j × v_j"),
        terms_table(
            scene,
            [scene.say("Token"), *map(symbols, ("a_j", "v_j", "a_j × v_j"))],
            _products(weights, values),
            lambda key: [labels[key], entry(weights, key), entry(values, key)],
        ),
    ]


def matrix_product(scene: Scene, step: Products, address: Address) -> Node:
    row, column = step.left, step.right
    if address.name == "logit":
        words = scene.say(
            "The token’s final vector is multiplied by the candidate’s own embedding, number by "
            "number, and the products are added up."
        )
        learned = scene.say("The candidate’s embedding")
    else:
        words = scene.say(
            "The input row is multiplied by one column of learned weights, number by number. The "
            "products and a learned bias are added up."
        )
        learned = scene.say("The weight column")
    opening = [
        p[words],
        formula("y = Σ x_i × w_i" + " + b" * (address.name != "logit")),
        _input_row(scene, row),
    ]
    if column is None:
        return [opening, _without_weights(scene, row)]
    return [
        opening,
        _picture(scene, column, [symbols("w"), ": ", learned]),
        terms_table(
            scene,
            [*map(symbols, ("i", "x_i", "w_i", "x_i × w_i"))],
            _products(row, column),
            lambda index: [index + 1, entry(row, index), entry(column, index)],
            step.bias,
        ),
    ]


def _input_row(scene: Scene, row: Vector) -> Node:
    assert row.address is not None
    first, size = row.address(0), scene.run.config.head_width
    if first.name != "z":
        return _picture(scene, row, [symbols("x"), ": ", title(scene, first)])
    heads = [
        strip(
            scene,
            row.values[start : start + size],
            scene.say("Head {name}", name=start // size + 1),
            row.address(start),
        )
        for start in range(0, len(row.values), size)
    ]
    return [
        strip(scene, row.values, [symbols("x"), ": ", scene.say("The heads’ results, end to end")]),
        details[summary[scene.say("Head by head")], heads],
    ]


def _without_weights(scene: Scene, row: Vector) -> Node:
    """The trail goes on through the input, even where the weights are not at hand."""
    largest = largest_terms(row.values, SHOWN_TERMS)
    return [
        model_offer(scene),
        p[scene.say("You can still follow the input back. These are its largest numbers:")],
        p(".row")[[entry(row, index) for index in largest]],
    ]
