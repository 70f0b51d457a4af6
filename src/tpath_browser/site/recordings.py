"""Records an example from the float32 checkpoint, so that it needs no model in the browser."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tpath_browser.compute import gpt2
from tpath_browser.compute.packing import compress
from tpath_browser.compute.questions import Logits, recorded_questions
from tpath_browser.compute.recording import TRACE_FILE, record
from tpath_browser.compute.weights import Weights


def write_recording(weights: Weights, ids: Sequence[int], folder: Path) -> None:
    """One file for the trace, and one for each answer, so that the page fetches what it shows."""
    trace = gpt2.forward(weights, ids)
    (folder / TRACE_FILE).write_bytes(compress(record(trace)))
    for question in recorded_questions(len(ids)):
        answer = question.answer(weights, trace)
        # The last position's logits are those that slides quote, so they keep every digit.
        if isinstance(question, Logits) and question.position < len(ids) - 1:
            answer["below"] = answer["below"].astype(np.float16)
        (folder / question.file_name).write_bytes(compress(answer))
