"""Finds the step that gave any addressed number, with the operands that went into it."""

import numpy as np

from tpath_browser.analysis.queries import Column
from tpath_browser.analysis.steps import (
    Gelu,
    Lookup,
    Masked,
    Normalised,
    Operand,
    Overwritten,
    Products,
    Ranked,
    Scaled,
    Share,
    Step,
    Sum,
    Vector,
    Wave,
)
from tpath_browser.model.activations import Address
from tpath_browser.model.edits import Edit, Edits
from tpath_browser.model.sampling import Distribution, Ranking
from tpath_browser.model.trace import Trace
from tpath_browser.model.weights import Arrays


def explain(trace: Trace, address: Address, column: Arrays | None = None) -> Step:
    """`column` is the answer to `column_for(address)`, where the weights are at hand."""
    if edit := overwriting(trace.edits, address):
        return Overwritten(edit)
    step, (_, token, index) = address.activation.step, address[:3]
    inputs = [address.named(name) for name in address.activation.inputs]
    match step:
        case "position_row" if trace.config.position_encoding == "sinusoid":
            return Wave(token, index, trace.config.width)
        case "token_row" | "position_row":
            return Lookup(trace.ids[token] if step == "token_row" else token, index)
        case "matrix":
            return _matrix_product(trace, inputs[0], column)
        case "stream" | "add":
            return _addition(trace, address)
        case "norm":
            return _layer_norm(trace, address)
        case "gelu":
            return Gelu(_operand(trace, inputs[0]))
        case "dot":
            return Products(_row(trace, inputs[0]), _row(trace, inputs[1]._replace(token=index)))
        case "mix":
            weight, value = inputs
            values = Vector(
                trace.table(value)[: token + 1, index], lambda key: value._replace(token=key)
            )
            return Products(_row(trace, weight, token + 1), values)
        case "scale" | "softmax" if index > token:
            return Masked(_operand(trace, inputs[0]))
        case "scale":
            return Scaled(_operand(trace, inputs[0]), trace.config.head_width)
        case _:
            return Share(_row(trace, inputs[0], token + 1), index)


def explain_probability(shares: Distribution, temperature: float, address: Address) -> Step:
    """Top-k and top-p both come to this: a softmax over the candidates that they keep."""
    ranking, logit = shares.ranking, address._replace(name="logit")
    rank = rank_of(ranking, address.index)
    if rank >= shares.kept or shares.kept == 1:
        return Ranked(Operand(float(ranking.logits[rank]), logit), rank, shares.kept, temperature)
    kept = Vector(
        ranking.logits[: shares.kept], lambda at: logit._replace(index=int(ranking.ids[at]))
    )
    return Share(kept, rank, temperature)


def rank_of(ranking: Ranking, token: int) -> int:
    return int(np.flatnonzero(ranking.ids == token)[0])


def column_for(trace: Trace, address: Address) -> Column | None:
    """The query for the weights that this number's explanation needs, if it needs any."""
    if address.activation.step != "matrix" or overwriting(trace.edits, address):
        return None
    index = address.index + address.head * trace.config.head_width * address.activation.of_a_head
    return Column(address.activation.layer, address.block, index)


def overwriting(edits: Edits, address: Address) -> Edit | None:
    """The edit that puts another number in this one's place."""
    found = [
        edit
        for edit in edits
        if edit.part.writes(address.name, address.block)
        and (edit.part.head == address.head or not address.activation.of_a_head)
        and address.token in (edit.tokens or [address.token])
    ]
    return min(found, default=None)


def _operand(trace: Trace, address: Address) -> Operand:
    return Operand(trace.value(address), address)


def _row(trace: Trace, address: Address, length: int | None = None) -> Vector:
    """The vector that holds the addressed number."""
    values = trace.table(address)[address.token, :length]
    return Vector(values, lambda index: address._replace(index=index))


def _matrix_product(trace: Trace, source: Address, column: Arrays | None) -> Products:
    if source.activation.of_a_head:  # the heads' results, end to end
        joined = trace.blocks[source.block][source.name][:, source.token]
        size = joined.shape[1]
        row = Vector(joined.ravel(), lambda at: source._replace(head=at // size, index=at % size))
    else:
        row = _row(trace, source)
    if column is None:
        return Products(row, None)
    bias = float(column["bias"][0]) if "bias" in column else None
    return Products(row, Vector(column["weights"]), bias)


def _addends(address: Address) -> list[Address]:
    if address.activation.step == "add":
        return [address.named(name) for name in address.activation.inputs]
    if address.block:
        return _addends(address._replace(name="resid_post", block=address.block - 1))
    return [address.named("token_embedding"), address.named("position_embedding")]


def _addition(trace: Trace, address: Address) -> Sum:
    """The stream only ever grows by addition: two embeddings, then two terms for each block."""
    first, second = terms = _addends(address)
    while terms[0].activation.step in ("stream", "add") and not overwriting(trace.edits, terms[0]):
        terms = _addends(terms[0]) + terms[1:]
    history = tuple(_operand(trace, term) for term in terms)
    return Sum((_operand(trace, first), _operand(trace, second)), history)


def _layer_norm(trace: Trace, address: Address) -> Normalised:
    source = address.named(address.activation.inputs[0])
    if address.activation.of_a_block:
        norm = trace.blocks[address.block].norms[address.activation.layer]
    else:
        source, norm = source._replace(block=len(trace.blocks) - 1), trace.norm_final
    vector = _row(trace, source)
    return Normalised(
        _operand(trace, source),
        vector,
        mean=float(vector.values.mean()),
        variance=float(vector.values.var()),
        epsilon=norm.epsilon,
        gain=float(norm.gain[address.index]),
        bias=float(norm.bias[address.index]),
    )
