"""Records an example from the float32 checkpoint, so that it needs no model in the browser."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tpath_browser.analysis.queries import Logits, recorded_queries
from tpath_browser.model.passes import forward
from tpath_browser.model.weights import Weights
from tpath_browser.sources.wire.packing import compress
from tpath_browser.sources.wire.recording import TRACE_FILE, record


def write_recording(weights: Weights, ids: Sequence[int], folder: Path, *, exact: bool) -> None:
    """One file for the trace, and one for each answer, so that the page fetches what it shows.

    Unless it is `exact` it is in float16, which keeps three digits at half the size.
    """
    trace, kind = forward(weights, ids), np.float32 if exact else np.float16
    arrays = {name: array.astype(kind) for name, array in record(trace).items()}
    # The last position's logits are those that slides quote, so they keep every digit.
    (folder / TRACE_FILE).write_bytes(
        compress(arrays | Logits(len(ids) - 1).answer(weights, trace))
    )
    for query in recorded_queries(len(ids)):
        answer = query.answer(weights, trace)
        if isinstance(query, Logits):
            answer["below"] = answer["below"].astype(kind)
        (folder / query.file_name).write_bytes(compress(answer))
