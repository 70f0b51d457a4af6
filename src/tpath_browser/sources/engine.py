"""The live model. It runs a prompt one block at a time, so that a newer prompt need not wait."""

from collections.abc import Sequence

from tpath_browser.analysis.queries import Query
from tpath_browser.model import gpt2
from tpath_browser.model.edits import Off
from tpath_browser.model.trace import reusable
from tpath_browser.model.trace_cache import Memory
from tpath_browser.model.weights import Arrays, Weights
from tpath_browser.sources.wire.recording import block_arrays, embedding_arrays


class Engine:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._memory = Memory()

    def begin(self, ids: Sequence[int], off: Off) -> Arrays:
        self._earlier = self._memory.traces()
        self._trace = gpt2.embed(self._weights, ids, off)
        return embedding_arrays(self._trace)

    def step(self, known: int) -> Arrays:
        """Run the next block, and give its values but for the first `known` tokens."""
        self._trace = gpt2.next_block(self._weights, self._trace, self._earlier)
        self._memory.keep(self._trace)
        if self._trace.complete:
            self._earlier = []
        return block_arrays(self._trace.blocks[-1].rows(known), len(self._trace.blocks) - 1)

    def answer(self, ids: Sequence[int], off: Off, query: Query) -> Arrays:
        earlier = self._memory.traces()
        trace = gpt2.forward(self._weights, ids, off, earlier)
        if len(reusable(earlier, ids, off, len(trace.blocks) - 1) or ()) < len(ids):
            self._memory.keep(trace)  # a draft had taken its place, and more queries will come
        return query.answer(self._weights, trace)
