"""Every intermediate value of one forward pass.

What took weights to compute is stored, and so is what an edit overwrote. The rest is worked out
again on first use, by the same equations, which keeps recordings and the worker's messages small.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from tpath_browser.model.activations import ACTIVATIONS, Activation, Address
from tpath_browser.model.edits import NO_EDITS, Edits, Off, switched_off
from tpath_browser.model.equations import (
    dot_products,
    gelu,
    layer_norm,
    mix_values,
    scale_and_mask,
    softmax,
)
from tpath_browser.model.weights import Config, Floats, Norm

TOKEN_AXIS = -2
TAKE_WEIGHTS = ("token_row", "position_row", "matrix")  # steps whose results are stored
WORTH_KEEPING = ("norm", "softmax", "mix", "gelu")  # the other steps are quick, or large


@dataclass(frozen=True, eq=False)
class BlockTrace:
    """Each activation of a block by its name, as `block.q` or `block["q"]`."""

    stored: Mapping[str, Floats]
    norms: Mapping[str, Norm]
    _derived: dict[str, Floats] = field(default_factory=dict, repr=False)
    _heads: dict[int, "BlockTrace"] = field(default_factory=dict, repr=False)

    def __len__(self) -> int:
        return len(self.stored["resid_pre"])

    def __getitem__(self, name: str) -> Floats:
        if (known := self.stored.get(name, self._derived.get(name))) is not None:
            return known
        values = self._work_out(ACTIVATIONS[name])
        if ACTIVATIONS[name].step in WORTH_KEEPING:
            self._derived[name] = values
        return values

    def __getattr__(self, name: str) -> Floats:
        if name not in ACTIVATIONS or not ACTIVATIONS[name].of_a_block:
            raise AttributeError(f"A block has no {name}.")
        return self[name]

    @property
    def pattern(self) -> Floats:
        """The field's name for the attention weights: [head, query, key]."""
        return self["weight"]

    def head(self, index: int) -> "BlockTrace":
        """One head's activations, without the cost of the others, and without the head's axis."""
        if index not in self._heads:
            own = {name: a[index] for name, a in self.stored.items() if ACTIVATIONS[name].of_a_head}
            self._heads[index] = BlockTrace({**self.stored, **own}, self.norms)
        return self._heads[index]

    def rows(self, start: int | None = None, stop: int | None = None) -> "BlockTrace":
        """The same block for some of its tokens."""
        some = {name: values[..., start:stop, :] for name, values in self.stored.items()}
        return BlockTrace(some, self.norms)

    def _work_out(self, activation: Activation) -> Floats:
        inputs = [self[name] for name in activation.inputs]
        equation: dict[str, Callable[..., Floats]] = {
            "add": np.add,
            "norm": lambda x: layer_norm(x, self.norms[activation.layer]),
            "dot": dot_products,
            "scale": lambda products: scale_and_mask(products, self["q"].shape[-1]),
            "softmax": softmax,
            "mix": mix_values,
            "gelu": gelu,
        }
        return equation[activation.step](*inputs)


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
    edits: Edits = NO_EDITS

    @property
    def off(self) -> Off:
        return switched_off(self.edits)

    @property
    def complete(self) -> bool:
        return len(self.blocks) == self.config.blocks

    @property
    def stream(self) -> Floats:
        """The residual stream as the last finished block left it: [token, width]."""
        return self.blocks[-1].resid_post if self.blocks else self.embedding.total

    @cached_property
    def ln_final(self) -> Floats:
        return layer_norm(self.stream, self.norm_final)

    def table(self, address: Address) -> Floats:
        """The [token, index] table that holds the addressed number."""
        if address.activation.of_a_block:
            block = self.blocks[address.block]
            return (block.head(address.head) if address.activation.of_a_head else block)[
                address.name
            ]
        if address.name == "ln_final":
            return self.ln_final
        return (
            self.embedding.tokens if address.name == "token_embedding" else self.embedding.positions
        )

    def value(self, address: Address) -> float:
        return float(self.table(address)[address.token, address.index])

    def with_block(
        self, new: Mapping[str, Floats], norms: Mapping[str, Norm], past: BlockTrace | None = None
    ) -> "Trace":
        """Adds the next block, whose first tokens are in `past` and whose others are `new`."""
        if past and len(past) == len(self.ids):
            return replace(self, blocks=(*self.blocks, past))
        stored = {"resid_pre": self.stream[len(past or ()) :], **new}
        if past:
            stored = {
                name: np.concatenate([past[name], a], TOKEN_AXIS) for name, a in stored.items()
            }
        return replace(self, blocks=(*self.blocks, BlockTrace(stored, norms)))
