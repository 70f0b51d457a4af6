"""Finds the step that gave any addressed number, with the operands that went into it."""

import numpy as np

from tpath_browser.analysis.queries import Column
from tpath_browser.analysis.steps import (
    Gelu,
    Lookup,
    Masked,
    Normalised,
    Operand,
    Products,
    Ranked,
    Scaled,
    Share,
    Step,
    Sum,
    SwitchedOff,
    Vector,
)
from tpath_browser.model.activations import Address, table_at, value_at
from tpath_browser.model.edits import POSITIONS, Off, Part
from tpath_browser.model.sampling import Distribution, Ranking
from tpath_browser.model.trace import Trace
from tpath_browser.model.weights import Arrays

QKV = ("q", "k", "v")
# For each result of a matrix product: the layer whose weights it takes, and that layer's input.
LAYERS = {
    **dict.fromkeys(QKV, ("qkv", "ln1")),
    "attn_out": ("attn_out", "z"),
    "mlp_pre": ("mlp_in", "ln2"),
    "mlp_out": ("mlp_out", "mlp_post"),
    "logit": ("logits", "ln_final"),
}
STREAM = ("resid_pre", "resid_mid", "resid_post")


def explain(trace: Trace, address: Address, column: Arrays | None = None) -> Step:
    """`column` is the answer to `column_for(address)`, where the weights are at hand."""
    name, token, index = address[:3]
    if part := silenced_by(trace.off, address):
        return SwitchedOff(part)
    if name in LAYERS:
        return _matrix_product(trace, address, column)
    if name in STREAM:
        return _stream(trace, address)
    match name:
        case "token_embedding":
            return Lookup(trace.ids[token], index)
        case "position_embedding":
            return Lookup(token, index)
        case "ln1" | "ln2" | "ln_final":
            return _layer_norm(trace, address)
        case "mlp_post":
            return Gelu(_operand(trace, address._replace(name="mlp_pre")))
        case _:
            return _attention(trace, address)


def explain_probability(shares: Distribution, temperature: float, address: Address) -> Step:
    """Top-k and top-p both come to this: a softmax over the candidates that they keep."""
    ranking, logit = shares.ranking, address._replace(name="logit")
    rank = rank_of(ranking, address.index)
    if rank >= shares.kept or shares.kept == 1:
        return Ranked(Operand(float(ranking.logits[rank]), logit), rank, shares.kept)
    kept = Vector(
        ranking.logits[: shares.kept], lambda at: logit._replace(index=int(ranking.ids[at]))
    )
    return Share(kept, rank, temperature)


def rank_of(ranking: Ranking, token: int) -> int:
    return int(np.flatnonzero(ranking.ids == token)[0])


def column_for(trace: Trace, address: Address) -> Column | None:
    """The query for the weights that this number's explanation needs, if it needs any."""
    if address.name not in LAYERS or silenced_by(trace.off, address):
        return None
    index, config = address.index, trace.config
    if address.name in QKV:
        index += QKV.index(address.name) * config.width + address.head * config.head_width
    return Column(LAYERS[address.name][0], address.block, index)


def silenced_by(off: Off, address: Address) -> Part | None:
    """The switched-off part that puts 0 in this number's place."""
    block = Part("block", address.block)
    parts = {
        "position_embedding": [POSITIONS],
        "z": [Part("head", address.block, address.head)],
        "attn_out": [block],
        "mlp_out": [block, Part("mlp", address.block)],
    }
    return next((part for part in parts.get(address.name, []) if part in off), None)


def _operand(trace: Trace, address: Address) -> Operand:
    return Operand(value_at(trace, address), address)


def _row(trace: Trace, address: Address, length: int | None = None) -> Vector:
    """The vector that holds the addressed number."""
    values = table_at(trace, address)[address.token, :length]
    return Vector(values, lambda index: address._replace(index=index))


def _matrix_product(trace: Trace, address: Address, column: Arrays | None) -> Products:
    source = Address(LAYERS[address.name][1], address.token, block=address.block)
    if source.name == "z":  # the heads' results, end to end
        joined, size = trace.blocks[source.block].z[:, source.token], trace.config.head_width
        row = Vector(joined.ravel(), lambda at: source._replace(head=at // size, index=at % size))
    else:
        row = _row(trace, source)
    if column is None:
        return Products(row, None)
    bias = None if address.name == "logit" else float(column["bias"][0])
    return Products(row, Vector(column["weights"]), bias)


def _stream(trace: Trace, address: Address) -> Sum:
    """The stream only ever grows by addition: two embeddings, then two terms for each block."""
    here = Address("", address.token, address.index)
    terms = [here._replace(name=name) for name in ("token_embedding", "position_embedding")]
    for block in range(address.block + 1):
        terms += [here._replace(name=name, block=block) for name in ("attn_out", "mlp_out")]
    terms = terms[: 2 + 2 * address.block + STREAM.index(address.name)]
    history = tuple(_operand(trace, term) for term in terms)
    last = history[-1]
    before = {"attn_out": "resid_pre", "mlp_out": "resid_mid"}.get(last.address.name)
    first = _operand(trace, last.address._replace(name=before)) if before else history[0]
    return Sum((first, last), history)


def _layer_norm(trace: Trace, address: Address) -> Normalised:
    block = trace.blocks[address.block]
    source, norm = {
        "ln1": (address._replace(name="resid_pre"), block.norm1),
        "ln2": (address._replace(name="resid_mid"), block.norm2),
        "ln_final": (
            address._replace(name="resid_post", block=len(trace.blocks) - 1),
            trace.norm_final,
        ),
    }[address.name]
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


def _attention(trace: Trace, address: Address) -> Step:
    name, query, index = address[:3]
    visible = query + 1
    if name == "dot":
        key = address._replace(name="k", token=index)
        return Products(_row(trace, address._replace(name="q")), _row(trace, key))
    if name == "z":
        value = address._replace(name="v")
        values = table_at(trace, value)[:visible, index]
        weights = _row(trace, address._replace(name="weight"), visible)
        return Products(weights, Vector(values, lambda key: value._replace(token=key)))
    before = address._replace(name="dot" if name == "scaled" else "scaled")
    if index >= visible:
        return Masked(_operand(trace, before))
    if name == "scaled":
        return Scaled(_operand(trace, before), trace.config.head_width)
    return Share(_row(trace, before, visible), index)
