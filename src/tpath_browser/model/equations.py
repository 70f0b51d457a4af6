"""The transformer's equations, one function each. Comments give the shapes."""

import math
import sys

import numpy as np

from tpath_browser.model.weights import Floats, Linear, Matrix, Norm


def project(x: Floats, matrix: Matrix) -> Floats:
    """Every row of x against every row of matrix: [..., t, in], [..., out, in] -> [..., t, out]."""
    if not isinstance(matrix, np.ndarray):  # a large model's, which a faster library holds
        return matrix.project(x)
    if sys.platform == "emscripten":  # numpy has no BLAS here, and this einsum is its fastest
        product = np.einsum("...ok,...tk->...ot", matrix, x, order="C")  # reads the matrix once
        return np.ascontiguousarray(product.swapaxes(-1, -2))
    return x @ matrix.swapaxes(-1, -2)


def linear(x: Floats, layer: Linear) -> Floats:
    return project(x, layer.matrix) + layer.bias


def spread(x: Floats, epsilon: float) -> Floats:
    """Each vector's standard deviation, kept clear of zero."""
    return np.sqrt(x.var(axis=-1, keepdims=True) + epsilon)


def layer_norm(x: Floats, norm: Norm) -> Floats:
    """Give each vector mean 0 and variance 1, then the learned gain and bias."""
    centred = x - x.mean(axis=-1, keepdims=True)
    return centred / spread(x, norm.epsilon) * norm.gain + norm.bias


def split_heads(x: Floats, heads: int) -> Floats:
    """[token, width] -> [head, token, head_width]"""
    return x.reshape(len(x), heads, -1).swapaxes(0, 1)


def join_heads(x: Floats) -> Floats:
    """[head, token, head_width] -> [token, width]"""
    return x.swapaxes(0, 1).reshape(x.shape[1], -1)


def dot_products(q: Floats, k: Floats) -> Floats:
    """How well each query matches each key."""
    return project(q, k)  # [head, query, key]


def scale_and_mask(products: Floats, head_width: int) -> Floats:
    """Divide by √head_width, and put −∞ wherever a key comes after its query."""
    queries, keys = products.shape[-2:]
    visible = np.tri(queries, keys, keys - queries, dtype=bool)  # the queries are the last tokens
    return np.where(visible, products / math.sqrt(head_width), -np.inf)


def softmax(x: Floats) -> Floats:
    """Turn each row into positive shares that sum to 1."""
    powers = np.exp(x - x.max(axis=-1, keepdims=True))  # the shift changes no share
    return powers / powers.sum(axis=-1, keepdims=True)


def attention_weights(q: Floats, k: Floats) -> Floats:
    """How much each token draws from itself and the tokens before it. Rows sum to 1."""
    return softmax(scale_and_mask(dot_products(q, k), head_width=q.shape[-1]))


def mix_values(pattern: Floats, v: Floats) -> Floats:
    """Each query's weighted sum of the values."""
    return project(pattern, np.ascontiguousarray(v.swapaxes(-1, -2)))  # [head, query, head_width]


def gelu(x: Floats) -> Floats:
    """Pass large values and damp negative ones. GPT-2 uses this tanh form."""
    return 0.5 * x * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x * x * x)))


LONGEST_WAVE = 10_000


def sinusoid(positions: int, width: int) -> Floats:
    """The fixed positions of Vaswani et al. 2017, §3.5: ever longer waves, [position, width]."""
    dimensions = np.arange(width)
    angles = np.arange(positions)[:, None] / LONGEST_WAVE ** (dimensions // 2 * 2 / width)
    return np.where(dimensions % 2 == 0, np.sin(angles), np.cos(angles)).astype(np.float32)
