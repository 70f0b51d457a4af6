"""What an experiment does to a forward pass: it zeroes a part, or copies it from another run."""

from typing import NamedTuple

# The activations that each kind of part writes.
SITES = {
    "positions": ("position_embedding",),
    "stream": ("resid_pre",),
    "block": ("attn_out", "mlp_out"),
    "head": ("z",),
    "mlp": ("mlp_out",),
}


class Part(NamedTuple):
    kind: str  # one of SITES
    block: int = 0  # from 0, like every index in the model
    head: int = 0

    def writes(self, name: str, block: int) -> bool:
        return name in SITES[self.kind] and block == self.block


class Edit(NamedTuple):
    part: Part
    donor: tuple[int, ...] = ()  # the prompt whose values it takes; with none, it takes zeros
    tokens: tuple[int, ...] = ()  # the positions that it applies to; with none, to all


Edits = frozenset[Edit]
Off = frozenset[Part]
NO_EDITS: Edits = frozenset()
NOTHING_OFF: Off = frozenset()
POSITIONS = Part("positions")


def zeroing(off: Off) -> Edits:
    return frozenset(map(Edit, off))


def switched_off(edits: Edits) -> Off:
    return frozenset(edit.part for edit in edits if edit == Edit(edit.part))


def silencer(off: Off, part: Part) -> Part | None:
    """What keeps this part from adding anything: itself, or its whole block."""
    return next((each for each in (Part("block", part.block), part) if each in off), None)


def agree_through(block: int, one: Edits, other: Edits) -> bool:
    """Whether two experiments are the same up to and including this block."""
    return all(edit.part.block > block for edit in one ^ other)
