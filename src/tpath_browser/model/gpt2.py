"""GPT-2's forward pass: ids in, a trace of every value out."""

from collections.abc import Sequence

import numpy as np

from tpath_browser.model.edits import (
    NOTHING_OFF,
    POSITIONS,
    Off,
    attention_on,
    heads_on,
    mlp_on,
)
from tpath_browser.model.equations import (
    attention_weights,
    gelu,
    join_heads,
    layer_norm,
    linear,
    mix_values,
    project,
    split_heads,
)
from tpath_browser.model.trace import BlockTrace, Embedding, Trace, reusable
from tpath_browser.model.weights import BlockWeights, Floats, Weights


def forward(
    weights: Weights, ids: Sequence[int], off: Off = NOTHING_OFF, earlier: Sequence[Trace] = ()
) -> Trace:
    """Run a prompt through every block, reusing what the `earlier` passes share with it."""
    trace = embed(weights, ids, off)
    while not trace.complete:
        trace = next_block(weights, trace, earlier)
    return trace


def embed(weights: Weights, ids: Sequence[int], off: Off = NOTHING_OFF) -> Trace:
    """Look up a vector for each token and a vector for each position. Their sum goes on."""
    tokens = weights.token_embedding[list(ids)]  # [token, width]
    positions = weights.position_embedding[: len(ids)] * (POSITIONS not in off)
    embedding = Embedding(tokens, positions)
    return Trace(weights.config, tuple(ids), embedding, (), weights.ln_final, off)


def next_block(weights: Weights, trace: Trace, earlier: Sequence[Trace] = ()) -> Trace:
    """Take the residual stream through one block. Tokens known from `earlier` are not rerun."""
    index = len(trace.blocks)
    past = reusable(earlier, trace.ids, trace.off, index)
    if past and len(past) == len(trace.ids):
        return trace.with_block(past)
    block, on = weights.blocks[index], heads_on(trace.off, index, weights.config.heads)

    resid_pre = trace.stream[len(past or ()) :]  # [new token, width]
    qkv = queries_keys_values(block, resid_pre)
    attn_out = self_attention(block, qkv, past, on) * attention_on(trace.off, index)
    resid_mid = resid_pre + attn_out
    mlp_pre, mlp_out = mlp(block, resid_mid)
    mlp_out *= mlp_on(trace.off, index)

    new = BlockTrace(resid_pre, qkv, attn_out, mlp_pre, mlp_out, block.ln1, block.ln2, on)
    return trace.with_block(new.after(past))


def queries_keys_values(block: BlockWeights, resid_pre: Floats) -> Floats:
    """One matrix product gives each token its query, key and value, side by side."""
    return linear(layer_norm(resid_pre, block.ln1), block.qkv)  # [token, 3 × width]


def self_attention(block: BlockWeights, qkv: Floats, past: BlockTrace | None, on: Floats) -> Floats:
    """Each head mixes the values of the tokens so far; one matrix product joins the heads."""
    q, k, v = (split_heads(third, len(on)) for third in np.split(qkv, 3, axis=1))
    if past:  # the cached keys and values of the earlier tokens
        k, v = np.concatenate([past.k, k], axis=1), np.concatenate([past.v, v], axis=1)
    pattern = attention_weights(q, k)  # [head, query, key]
    z = mix_values(pattern, v) * on  # [head, query, head_width]
    return linear(join_heads(z), block.attn_out)  # [token, width]


def mlp(block: BlockWeights, resid_mid: Floats) -> tuple[Floats, Floats]:
    """Widen each token's vector, bend it with GELU and narrow it again. Tokens do not mix."""
    mlp_pre = linear(layer_norm(resid_mid, block.ln2), block.mlp_in)  # [token, mlp_width]
    mlp_out = linear(gelu(mlp_pre), block.mlp_out)  # [token, width]
    return mlp_pre, mlp_out


def logits(weights: Weights, stream: Floats) -> Floats:
    """Score every token of the vocabulary by how well its embedding matches the stream."""
    ln_final = layer_norm(stream, weights.ln_final)  # [token, width]
    return project(ln_final, weights.token_embedding)  # [token, vocabulary]
