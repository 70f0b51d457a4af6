"""A run as a NumPy .npz file, for a notebook."""

import json
import zipfile
from collections.abc import Iterator
from dataclasses import asdict
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from tpath_browser.model.activations import ACTIVATIONS
from tpath_browser.model.trace import Trace
from tpath_browser.sources.source import Run

# The weights go by the field's name. The scores before them are large, and quickly worked out.
BLOCK_VALUES = (
    *(a.name for a in ACTIVATIONS.values() if a.of_a_block and not a.of_two_tokens),
    "pattern",
)


def token_texts(run: Run) -> list[str]:
    """A byte that is only part of a character is spelled out, as in "\\xd8"."""
    return [run.piece(token).decode(errors="backslashreplace") for token in run.ids]


def write_archive(file: IO[bytes], run: Run, trace: Trace, position: int) -> Iterator[str]:
    """Write one array at each step, and give its name. A long prompt takes seconds in all."""
    with zipfile.ZipFile(file, "w") as archive:
        for name, array in _named_arrays(run, trace, position):
            with archive.open(f"{name}.npy", "w") as member:
                np.save(member, np.ascontiguousarray(array) if array.ndim else array)
            yield name


def _named_arrays(run: Run, trace: Trace, position: int) -> Iterator[tuple[str, NDArray[Any]]]:
    about = {
        "config": asdict(trace.config),
        "values": asdict(run.values),
        "switched_off": [part._asdict() for part in sorted(trace.off)],
    }
    if ranking := run.rankings.get(position):
        about["candidates"] = {
            "after_position": position,
            "first": ranking.sourced,
            **asdict(ranking.provenance),
        }
        yield "candidate_ids", ranking.ids
        yield "candidate_logits", ranking.logits
    yield "about", np.array(json.dumps(about))
    yield "ids", np.array(trace.ids)
    yield "tokens", np.array(token_texts(run))
    yield "token_embedding", trace.embedding.tokens
    yield "position_embedding", trace.embedding.positions
    for index, block in enumerate(trace.blocks):
        copy = block.rows()  # so that what is worked out for the file is not kept
        for name in BLOCK_VALUES:
            yield f"blocks.{index}.{name}", getattr(copy, name)
    yield "ln_final", trace.ln_final
