"""Runs the model and keeps its trace. The cache and the edits enter here, through `note`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from tpath_browser.model import gpt2
from tpath_browser.model.activations import ACTIVATIONS, Address
from tpath_browser.model.edits import NO_EDITS, Edit, Edits
from tpath_browser.model.trace import TAKE_WEIGHTS, TOKEN_AXIS, BlockTrace, Embedding, Trace
from tpath_browser.model.trace_cache import reusable
from tpath_browser.model.weights import Floats, Weights

CACHED = ("k", "v")  # all that a new token needs of the earlier ones


@dataclass
class Notes:
    """Edits each value that passes, and keeps those that a trace cannot work out again."""

    edits: Edits
    donors: Mapping[tuple[int, ...], Trace]
    block: int = 0
    past: BlockTrace | None = None  # the first tokens, which are not run again
    kept: dict[str, Floats] = field(default_factory=dict)

    def __call__(self, name: str, values: Floats) -> Floats:
        edits = sorted(edit for edit in self.edits if edit.part.writes(name, self.block))
        for edit in edits:
            values = self._edited(name, values, edit)
        if edits or ACTIVATIONS[name].step in TAKE_WEIGHTS:
            self.kept[name] = values
        if self.past and name in CACHED:
            return np.concatenate([self.past[name], values], axis=TOKEN_AXIS)
        return values

    def _edited(self, name: str, values: Floats, edit: Edit) -> Floats:
        first, count = len(self.past or ()), values.shape[TOKEN_AXIS]
        rows = [row for row in range(count) if not edit.tokens or first + row in edit.tokens]
        head = (edit.part.head,) if ACTIVATIONS[name].of_a_head else ()
        new: Floats | int = 0
        if edit.donor:
            given = self.donors[edit.donor].table(Address(name, 0, 0, self.block, *head))
            new = given[first:][rows]
        values = values.copy()
        values[head][rows] = new
        return values


def forward(
    weights: Weights, ids: Sequence[int], edits: Edits = NO_EDITS, earlier: Sequence[Trace] = ()
) -> Trace:
    *_, trace = block_by_block(weights, ids, edits, earlier)
    return trace


def block_by_block(
    weights: Weights, ids: Sequence[int], edits: Edits, earlier: Sequence[Trace]
) -> Iterator[Trace]:
    """The trace after the embedding and after each block. What `earlier` holds is not rerun."""
    prompts = {edit.donor for edit in edits if edit.donor}
    donors = {donor: forward(weights, donor, earlier=earlier) for donor in prompts}
    note = Notes(edits, donors)
    gpt2.embed(weights, ids, note)
    embedding = Embedding(note.kept["token_embedding"], note.kept["position_embedding"])
    trace = Trace(weights.config, tuple(ids), embedding, (), weights.ln_final, edits)
    yield trace
    for index, block in enumerate(weights.blocks):
        note = Notes(edits, donors, index, reusable(earlier, ids, edits, index))
        if len(stream := trace.stream[len(note.past or ()) :]):
            gpt2.transformer_block(block, note("resid_pre", stream), note)
        trace = trace.with_block(note.kept, {"ln1": block.ln1, "ln2": block.ln2}, note.past)
        yield trace
