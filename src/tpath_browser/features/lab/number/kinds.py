"""Each kind of step in the drawer: its words, its working, and its operands to follow back."""

from math import exp

import numpy as np
from htpy import Node, details, div, p, summary

from tpath_browser.analysis import steps
from tpath_browser.analysis.steps import Vector, largest_terms
from tpath_browser.app.link import fragment
from tpath_browser.features.arithmetic.mathml import heading, math, power
from tpath_browser.features.arithmetic.worked import result_of, written_out
from tpath_browser.features.arithmetic.workings import LETTERS, Working, digits_of, given
from tpath_browser.features.lab.number.names import title
from tpath_browser.features.lab.number.terms import SHOWN_TERMS, entry, legend, terms_table
from tpath_browser.features.lab.tool import part_name
from tpath_browser.model.activations import Address
from tpath_browser.ui.language import translatable
from tpath_browser.ui.numbers import Round, Rounding, isolated
from tpath_browser.ui.placeholders import model_offer
from tpath_browser.ui.provenance import token_id
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.controls import view_link
from tpath_browser.ui.widgets.figures import strip
from tpath_browser.ui.widgets.gelu_curve import gelu_curve

WORDS = {
    "position_row": translatable(
        "The course example uses fixed waves, counting positions and dimensions from 0. GPT-2 "
        "learns its position vectors instead."
    ),
    "stream": translatable("The residual stream changes only by addition."),
    "add": translatable("The residual stream changes only by addition."),
    "norm": translatable(
        "LayerNorm gives the token’s vector a mean of 0 and a spread of 1, then applies a "
        "learned gain and bias to each number."
    ),
    "matrix": translatable(
        "The input row is multiplied by one column of learned weights, number by number. The "
        "products and a learned bias are added up."
    ),
    "dot": translatable(
        "Multiply the query by the key, number by number, and add the products up."
    ),
    "scale": translatable(
        "A dot product grows with its number of terms, d. Dividing by the square root of d keeps "
        "the softmax from putting all the weight on one token."
    ),
    "softmax": translatable(
        "The softmax raises e to each visible token’s score, and divides by the total. Taking m "
        "from every score first changes no share."
    ),
    "mix": translatable(
        "Each visible token gives its value, in proportion to its attention weight."
    ),
    "gelu": translatable(
        "GELU lets large positive values through and damps negative ones nearly to 0."
    ),
}
WORDS_OF_THE_VOCABULARY = {
    "matrix": translatable(
        "The token’s final vector is multiplied by the candidate’s own embedding, number by "
        "number, and the products are added up."
    ),
    "softmax": translatable(
        "The softmax runs over the logits of the candidates that the filter keeps, each divided "
        "by the temperature. Taking m from every score first changes no share."
    ),
}


def show_step(scene: Scene, step: steps.Step, address: Address, lines: list[Working]) -> Node:
    match step:
        case steps.Lookup():
            return _lookup(scene, step, address)
        case steps.Masked():
            return _settled(scene, _masked(scene, address), step.hidden)
        case steps.Ranked():
            return _settled(scene, _ranked(scene, step), step.logit)
        case steps.Overwritten():
            return _switched_off(scene, step)
    words = WORDS_OF_THE_VOCABULARY if address.activation.of_the_vocabulary else WORDS
    return [
        p[scene.say(words[address.activation.step])],
        [div(".step")[written_out(line, result_of(scene, address, line))] for line in lines],
        legend(each for line in reversed(lines) for each in line.givens),
        _in_detail(scene, step, address),
    ]


def _in_detail(scene: Scene, step: steps.Calculated, address: Address) -> Node:
    match step:
        case steps.Sum() if len(step.history) > len(step.operands):
            return _history(scene, step)
        case steps.Products() if address.activation.step == "dot":
            return _dot_product(scene, step, address)
        case steps.Products() if address.activation.step == "mix":
            return _products_table(scene, step, address)
        case steps.Products():
            return _matrix_product(scene, step, address)
        case steps.Normalised():
            return _picture(scene, step.vector, scene.say("The whole vector"))
        case steps.Share():
            return _powers_table(scene, step, address)
        case steps.Gelu():
            return gelu_curve(scene, np.array([step.x.value]))
    return None


def _picture(scene: Scene, vector: Vector, name: Node) -> Node:
    return strip(scene, vector.values, name, vector.address(0) if vector.address else None)


def _history(scene: Scene, step: steps.Sum) -> Node:
    values, addresses = zip(*step.history, strict=True)

    def names(index: int) -> list[Node]:
        term = addresses[index]
        return [title(scene, term), term.block + 1 if term.activation.of_a_block else "–"]

    columns = [scene.say("Added by"), scene.say("Block"), scene.say("Term")]
    terms = Vector(np.array(values), addresses.__getitem__)
    return [
        p[scene.say("It is therefore also the sum of everything since the embedding:")],
        terms_table(scene, columns, terms, names, (), lambda _, index: values[index]),
    ]


def _products_table(
    scene: Scene, step: steps.Products, address: Address, shown: int = SHOWN_TERMS
) -> Node:
    left, right, by_token = step.left, step.right, address.activation.step == "mix"
    assert right is not None
    x, w = LETTERS[address.activation.step].split()[1:3]
    return terms_table(
        scene,
        [scene.say("Token") if by_token else heading("i"), *map(heading, (x, w, f"{x} × {w}"))],
        Vector(left.values.astype(np.float64) * right.values),
        lambda index: [scene.named(index) if by_token else index + 1],
        (left, right),
        lambda r, index: r(left.values[index]) * r(right.values[index]),
        bias=step.bias,
        digits=digits_of(address),
        shown=shown,
    )


def _powers_table(scene: Scene, step: steps.Share, address: Address) -> Node:
    scores, top, divisor = step.scores, float(step.scores.values.max()), step.temperature or 1

    def names(index: int) -> list[Node]:
        at = scores.operand(index).address.index
        return [scene.candidate(at, address.token) if step.temperature else scene.named(at)]

    def term(r: Round, index: int) -> float:
        return exp((r(scores.values[index]) - r(top)) / divisor)

    score, exponent = ("l_j", "( l_j − l_max ) / T") if step.temperature else ("s_j", "s_j − m")
    columns = [scene.say("Token"), heading(score), heading(power("e", exponent))]
    powers = Vector(np.exp((scores.values.astype(np.float64) - top) / divisor))
    digits = digits_of(address)
    return terms_table(
        scene, columns, powers, names, [scores], term, digits=digits, chosen=step.chosen
    )


def _dot_product(scene: Scene, step: steps.Products, address: Address) -> Node:
    q, k = step.left, step.right
    assert k is not None
    every = _products_table(scene, step, address, shown=len(q.values))
    return [
        _picture(scene, q, scene.say("The query of {token}", token=scene.named(address.token))),
        _picture(scene, k, scene.say("The key of {token}", token=scene.named(address.index))),
        strip(scene, q.values * k.values, scene.say("Their products")),
        _products_table(scene, step, address),
        len(q.values) > SHOWN_TERMS and details[summary[scene.say("Every term")], every],
    ]


def _matrix_product(scene: Scene, step: steps.Products, address: Address) -> Node:
    if step.right is None:  # the trail goes on through the input all the same
        largest = largest_terms(step.left.values, SHOWN_TERMS)
        return [
            _input_row(scene, step.left),
            model_offer(scene),
            p[scene.say("You can still follow the input back. These are its largest numbers:")],
            p(".row")[[entry(step.left, index) for index in largest]],
        ]
    learned = scene.say("The weight column")
    if address.activation.of_the_vocabulary:
        learned = scene.say("The candidate’s embedding")
    return [
        _input_row(scene, step.left),
        _picture(scene, step.right, [math("w"), ": ", learned]),
        _products_table(scene, step, address),
    ]


def _input_row(scene: Scene, row: Vector) -> Node:
    first, size = row.operand(0).address, scene.run.config.head_width
    if not first.activation.of_a_head:
        return _picture(scene, row, [math("x"), ": ", title(scene, first)])
    heads = [
        strip(scene, values, scene.say("Head {name}", name=head + 1), first._replace(head=head))
        for head, values in enumerate(row.values.reshape(-1, size))
    ]
    return [
        strip(scene, row.values, [math("x"), ": ", scene.say("The heads’ results, end to end")]),
        details[summary[scene.say("Head by head")], heads],
    ]


def _lookup(scene: Scene, step: steps.Lookup, address: Address) -> Node:
    if address.activation.step == "token_row":
        words = scene.say(
            "This token’s id is {id}, so the number is read from that row of the embedding table, "
            "in column {column}.",
            id=token_id(scene, step.row),
            column=step.column + 1,
        )
    else:
        words = scene.say(
            "This token is at position {position}, so the number is read from that row of the "
            "position table, in column {column}.",
            position=step.row + 1,
            column=step.column + 1,
        )
    end = scene.say(
        "The trail ends here: nothing computes this number. A model learns it in training."
    )
    return [p[words], p[end]]


def _settled(scene: Scene, words: Node, score: steps.Operand) -> Node:
    """A rule settles the number, whatever the score."""
    letter = LETTERS["dot"].split()[0] if score.address.activation.step == "dot" else "s"
    text = Rounding(digits_of(score.address)).text
    return [p[words], legend([given(scene, letter, score, text)])]


def _masked(scene: Scene, address: Address) -> Node:
    return scene.say(
        "{key} comes after {query}, and no token may look ahead. The causal mask puts −∞ in place "
        "of the score, and the softmax turns that into a weight of exactly 0.",
        key=scene.named(address.index),
        query=scene.named(address.token),
    ).replace("−∞", isolated("−∞"))


def _ranked(scene: Scene, step: steps.Ranked) -> Node:
    if step.rank < step.kept:
        return scene.say(
            "This is the best candidate, and the temperature and filter keep no other. It is "
            "always drawn."
        )
    return scene.say(
        "This candidate is at rank {rank}, and the temperature and filter keep none beyond "
        "rank {kept}. It is never drawn.",
        rank=f"{step.rank + 1:,}",
        kept=f"{step.kept:,}",
    )


def _switched_off(scene: Scene, step: steps.Overwritten) -> Node:
    part = step.edit.part
    return div(".offer")[
        p[scene.say("Switched off, so this number is 0: {part}.", part=part_name(scene, part))],
        view_link(scene, fragment(off=scene.run.off - {part}), "button")[
            scene.say("Switch it back on")
        ],
    ]
