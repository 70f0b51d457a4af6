"""Every intermediate value of one forward pass.

What took weights to compute is stored. The rest is worked out again on first use, by the same
equations, which keeps recordings and the worker's messages small.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from tpath_browser.model import equations
from tpath_browser.model.edits import NOTHING_OFF, Off, agree_through
from tpath_browser.model.weights import Config, Floats, Norm

PER_TOKEN = ("resid_pre", "qkv", "attn_out", "mlp_pre", "mlp_out")


@dataclass(frozen=True, eq=False)
class BlockTrace:
    resid_pre: Floats  # [token, width], the residual stream on entering
    qkv: Floats  # [token, 3 × width]
    attn_out: Floats  # [token, width]
    mlp_pre: Floats  # [token, mlp_width], before GELU
    mlp_out: Floats  # [token, width]
    norm1: Norm
    norm2: Norm
    heads_on: Floats  # [head, 1, 1], 0 where a head is switched off

    def __len__(self) -> int:
        return len(self.resid_pre)

    @cached_property
    def ln1(self) -> Floats:
        return equations.layer_norm(self.resid_pre, self.norm1)

    @property
    def q(self) -> Floats:
        """[head, token, head_width], like k, v and z."""
        return self._third(0)

    @property
    def k(self) -> Floats:
        return self._third(1)

    @property
    def v(self) -> Floats:
        return self._third(2)

    def dot_products(self, head: int) -> Floats:
        """[query, key], like `masked`."""
        return equations.dot_products(self.q[head], self.k[head])

    def masked(self, head: int) -> Floats:
        return equations.scale_and_mask(self.dot_products(head), self.q.shape[-1])

    def head_pattern(self, head: int) -> Floats:
        """One head's attention weights, without the cost of the others: [query, key]."""
        if head not in self._head_patterns:
            self._head_patterns[head] = equations.attention_weights(self.q[head], self.k[head])
        return self._head_patterns[head]

    @cached_property
    def _head_patterns(self) -> dict[int, Floats]:
        return {}

    @cached_property
    def pattern(self) -> Floats:
        """The attention weights: [head, query, key]."""
        return equations.attention_weights(self.q, self.k)

    @cached_property
    def z(self) -> Floats:
        return equations.mix_values(self.pattern, self.v) * self.heads_on

    @property
    def resid_mid(self) -> Floats:
        return self.resid_pre + self.attn_out

    @cached_property
    def ln2(self) -> Floats:
        return equations.layer_norm(self.resid_mid, self.norm2)

    @cached_property
    def mlp_post(self) -> Floats:
        return equations.gelu(self.mlp_pre)

    @property
    def resid_post(self) -> Floats:
        return self.resid_mid + self.mlp_out

    def rows(self, start: int | None = None, stop: int | None = None) -> "BlockTrace":
        """The same block for some of its tokens."""
        return replace(self, **{name: getattr(self, name)[start:stop] for name in PER_TOKEN})

    def after(self, past: "BlockTrace | None") -> "BlockTrace":
        """These tokens, joined to those that came before them."""
        if past is None:
            return self
        pairs = {name: (getattr(past, name), getattr(self, name)) for name in PER_TOKEN}
        joined: dict[str, Any] = {name: np.concatenate(pair) for name, pair in pairs.items()}
        return replace(self, **joined)

    def _third(self, index: int) -> Floats:
        width = self.resid_pre.shape[1]
        part = self.qkv[:, index * width : (index + 1) * width]
        return equations.split_heads(part, len(self.heads_on))


@dataclass(frozen=True, eq=False)
class Embedding:
    tokens: Floats  # [token, width]
    positions: Floats  # [token, width]

    @property
    def total(self) -> Floats:
        return self.tokens + self.positions


@dataclass(frozen=True, eq=False)
class Trace:
    """While the pass is under way, `blocks` holds only those that are done."""

    config: Config
    ids: tuple[int, ...]
    embedding: Embedding
    blocks: tuple[BlockTrace, ...]
    norm_final: Norm
    off: Off = NOTHING_OFF

    @property
    def complete(self) -> bool:
        return len(self.blocks) == self.config.blocks

    @property
    def stream(self) -> Floats:
        """The residual stream as the last finished block left it: [token, width]."""
        return self.blocks[-1].resid_post if self.blocks else self.embedding.total

    @cached_property
    def ln_final(self) -> Floats:
        return equations.layer_norm(self.stream, self.norm_final)

    def with_block(self, block: BlockTrace) -> "Trace":
        return replace(self, blocks=(*self.blocks, block))


def reusable(
    earlier: Iterable[Trace], ids: Sequence[int], off: Off, block: int
) -> BlockTrace | None:
    """A prompt's first tokens in one block, where an earlier pass has computed them.

    A token sees only those before it, so a shared prefix has the same values in both.
    """
    matches = [
        other.blocks[block].rows(stop=shared_prefix(ids, other.ids))
        for other in earlier
        if block < len(other.blocks) and agree_through(block, off, other.off)
    ]
    return max(matches, key=len, default=None) or None


def shared_prefix(one: Sequence[int], other: Sequence[int]) -> int:
    """How many ids two prompts have in common at their start."""
    differences = (i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))
