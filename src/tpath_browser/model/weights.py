"""The sizes and learned numbers of a GPT-2 model."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
Arrays = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Config:
    blocks: int
    heads: int
    width: int
    mlp_width: int
    vocabulary: int
    positions: int
    epsilon: float  # LayerNorm adds it to the variance
    position_encoding: Literal["learned", "sinusoid"] = "learned"

    @property
    def head_width(self) -> int:
        return self.width // self.heads


class HeldElsewhere(Protocol):
    """A matrix in a library's own memory, which that library multiplies."""

    def project(self, x: Floats) -> Floats: ...

    def __len__(self) -> int: ...

    def __getitem__(self, rows: Any) -> Any: ...

    def __setitem__(self, rows: slice, values: Floats) -> None: ...

    def __array__(self) -> Floats: ...


Matrix = Floats | HeldElsewhere


class Linear(NamedTuple):
    matrix: Matrix  # [out, in], the layout that is multiplied fastest in the browser
    bias: Floats  # [out]


class Norm(NamedTuple):
    gain: Floats  # [width]
    bias: Floats  # [width]
    epsilon: float


class BlockWeights(NamedTuple):
    heads: int
    ln1: Norm
    q: Linear
    k: Linear
    v: Linear
    attn_out: Linear
    ln2: Norm
    mlp_in: Linear
    mlp_out: Linear


@dataclass(frozen=True, eq=False)
class Weights:
    config: Config
    token_embedding: Matrix  # [vocabulary, width]; the logits use the same table
    position_embedding: Floats  # [positions, width]
    blocks: tuple[BlockWeights, ...]
    ln_final: Norm

    @classmethod
    def from_tensors(cls, config: Config, tensors: Mapping[str, Any]) -> "Weights":
        """Arrange tensors that bear a Hugging Face checkpoint's names, matrices as [out, in]."""

        def linear(name: str) -> Linear:
            return Linear(tensors[f"{name}.weight"], tensors[f"{name}.bias"])

        def thirds(name: str) -> tuple[Linear, Linear, Linear]:
            """A checkpoint holds the three layers as one, side by side."""
            (matrix, bias), width = linear(name), config.width
            q, k, v = (
                Linear(matrix[at : at + width], bias[at : at + width])
                for at in range(0, 3 * width, width)
            )
            return q, k, v

        def norm(name: str) -> Norm:
            return Norm(tensors[f"{name}.weight"], tensors[f"{name}.bias"], config.epsilon)

        blocks = tuple(
            BlockWeights(
                config.heads,
                norm(f"h.{block}.ln_1"),
                *thirds(f"h.{block}.attn.c_attn"),
                linear(f"h.{block}.attn.c_proj"),
                norm(f"h.{block}.ln_2"),
                linear(f"h.{block}.mlp.c_fc"),
                linear(f"h.{block}.mlp.c_proj"),
            )
            for block in range(config.blocks)
        )
        return cls(config, tensors["wte.weight"], tensors["wpe.weight"], blocks, norm("ln_f"))
