"""Records an example from the float32 checkpoint, so that it needs no model in the browser."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tpath_browser.analysis.queries import Logits, recorded_queries
from tpath_browser.model import gpt2
from tpath_browser.model.weights import Weights
from tpath_browser.sources.wire.packing import compress
from tpath_browser.sources.wire.recording import TRACE_FILE, record


def write_recording(weights: Weights, ids: Sequence[int], folder: Path) -> None:
    """One file for the trace, and one for each answer, so that the page fetches what it shows."""
    trace = gpt2.forward(weights, ids)
    (folder / TRACE_FILE).write_bytes(compress(record(trace)))
    for query in recorded_queries(len(ids)):
        answer = query.answer(weights, trace)
        # The last position's logits are those that slides quote, so they keep every digit.
        if isinstance(query, Logits) and query.position < len(ids) - 1:
            answer["below"] = answer["below"].astype(np.float16)
        (folder / query.file_name).write_bytes(compress(answer))
