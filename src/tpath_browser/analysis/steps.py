"""The kinds of step by which one number follows from others. explain.py finds a number's step."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tpath_browser.model.activations import Address
from tpath_browser.model.edits import Edit
from tpath_browser.model.weights import Floats


class Operand(NamedTuple):
    value: float
    address: Address


class Vector(NamedTuple):
    values: Floats
    address: Callable[[int], Address] | None = None  # of each value; learned weights have none

    def operand(self, index: int) -> Operand:
        assert self.address is not None
        return Operand(float(self.values[index]), self.address(index))


@dataclass(frozen=True)
class Lookup:
    """A learned number, read from a table. Every trail ends at one."""

    row: int
    column: int


@dataclass(frozen=True)
class Wave:
    """A fixed position's number: the sine, or in an odd dimension the cosine, of an angle."""

    position: int
    dimension: int
    width: int


@dataclass(frozen=True)
class Sum:
    """The residual stream: `operands` is the last addition, `history` all of them so far."""

    operands: tuple[Operand, Operand]
    history: tuple[Operand, ...]


@dataclass(frozen=True)
class Products:
    """Σ left × right + bias. `right` is None where it is a weight column that is not at hand."""

    left: Vector
    right: Vector | None
    bias: float | None = None


@dataclass(frozen=True)
class Normalised:
    """(x − mean) ÷ √(variance + epsilon) × gain + bias, where x is one of `vector`."""

    x: Operand
    vector: Vector
    mean: float
    variance: float
    epsilon: float
    gain: float
    bias: float


@dataclass(frozen=True)
class Scaled:
    """product ÷ √head_width"""

    product: Operand
    head_width: int


@dataclass(frozen=True)
class Masked:
    """The key comes after the query: a score of −∞, and so a weight of 0."""

    hidden: Operand


@dataclass(frozen=True)
class Share:
    """The softmax of scores, at one of them. Logits are first divided by a temperature."""

    scores: Vector
    chosen: int
    temperature: float | None = None


@dataclass(frozen=True)
class Ranked:
    """A probability that rank alone settles: 0 for a candidate that is cut, 1 for the only one."""

    logit: Operand
    rank: int  # from 0
    kept: int
    temperature: float


@dataclass(frozen=True)
class Gelu:
    x: Operand


@dataclass(frozen=True)
class Overwritten:
    edit: Edit


Calculated = Wave | Sum | Products | Normalised | Scaled | Share | Gelu
Step = Calculated | Lookup | Masked | Ranked | Overwritten


def strongest(values: Floats, count: int) -> list[int]:
    """The indices of the largest values, largest first."""
    indices: list[int] = np.argsort(-values, kind="stable")[:count].tolist()
    return indices


def largest_terms(terms: Floats, count: int) -> list[int]:
    """The same by size, whatever the sign."""
    return strongest(np.abs(terms), count)
