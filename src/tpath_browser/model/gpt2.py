"""GPT-2: `embed`, then `transformer_block` once for each block, then `logits`.

`note(name, values)` lets the page watch a step, and gives the values back.
"""

from collections.abc import Callable, Sequence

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
from tpath_browser.model.weights import BlockWeights, Floats, Weights

Note = Callable[[str, Floats], Floats]


def embed(weights: Weights, ids: Sequence[int], note: Note) -> Floats:
    """Look up a vector for each token and a vector for each position, and add them."""
    tokens = note("token_embedding", weights.token_embedding[list(ids)])
    positions = note("position_embedding", weights.position_embedding[: len(ids)])
    return tokens + positions  # [token, width]


def transformer_block(block: BlockWeights, stream: Floats, note: Note) -> Floats:
    """Attention and then the MLP each read a normalised copy of the stream, and add to it."""
    stream = stream + self_attention(block, layer_norm(stream, block.ln1), note)
    return stream + mlp(block, layer_norm(stream, block.ln2), note)  # [token, width]


def queries_keys_values(block: BlockWeights, x: Floats, note: Note) -> tuple[Floats, ...]:
    """Each is a matrix product, shared out among the heads: [head, token, head_width]."""
    q = note("q", split_heads(linear(x, block.q), block.heads))
    k = note("k", split_heads(linear(x, block.k), block.heads))
    v = note("v", split_heads(linear(x, block.v), block.heads))
    return q, k, v


def self_attention(block: BlockWeights, x: Floats, note: Note) -> Floats:
    """Each head mixes the values of the tokens so far; one matrix product joins the heads."""
    q, k, v = queries_keys_values(block, x, note)
    pattern = attention_weights(q, k)  # [head, query, key]
    z = note("z", mix_values(pattern, v))  # [head, query, head_width]
    return note("attn_out", linear(join_heads(z), block.attn_out))  # [token, width]


def mlp(block: BlockWeights, x: Floats, note: Note) -> Floats:
    """Widen each token's vector, bend it with GELU and narrow it again. Tokens do not mix."""
    neurons = note("mlp_pre", linear(x, block.mlp_in))  # [token, mlp_width]
    return note("mlp_out", linear(gelu(neurons), block.mlp_out))  # [token, width]


def logits(weights: Weights, stream: Floats) -> Floats:
    """Score every token of the vocabulary by how well its embedding matches the stream."""
    ln_final = layer_norm(stream, weights.ln_final)  # [token, width]
    return project(ln_final, weights.token_embedding)  # [token, vocabulary]
