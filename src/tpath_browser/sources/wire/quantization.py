"""The live model's download format: 10 bits a weight, with one scale for each group of 32.

A shard holds pieces of tensors. A piece's arrays are named `tensor|first row|role`.
"""

import numpy as np

from tpath_browser.model.weights import Arrays, Floats, Ints

GROUP = 32
LARGEST = 511  # of a 10-bit signed number


def quantize(rows: Floats, exact_columns: Ints) -> Arrays:
    """Round to 10 bits, as a high byte and two low bits. `exact_columns` stay float32."""
    rounded = rows.copy()
    rounded[:, exact_columns] = 0
    groups = np.pad(rounded.ravel(), (0, -rows.size % GROUP)).reshape(-1, GROUP)
    # Rounding the scale up keeps every level in range, and the scale above zero.
    scales = (np.abs(groups).max(axis=1) / LARGEST).astype(np.float16)
    scales = np.nextafter(scales, np.float16(np.inf))
    levels = np.rint(groups / scales[:, None]).astype(np.int16).reshape(4, -1)
    low = (levels & 3).astype(np.uint8)
    return {
        "high": (levels >> 2).astype(np.int8),
        "low": low[0] | low[1] << 2 | low[2] << 4 | low[3] << 6,
        "scales": scales,
        "columns": exact_columns.astype(np.int32),
        "exact": rows[:, exact_columns],
    }


def dequantize(piece: Arrays, out: Floats) -> None:
    """Write a quantized piece's values into `out`, which has the shape of its rows."""
    levels = piece["high"].astype(np.int16)
    levels *= 4
    for quarter in range(4):
        levels[quarter] += piece["low"] >> 2 * quarter & 3
    groups = levels.astype(np.float32).reshape(-1, GROUP)
    groups *= piece["scales"].astype(np.float32)[:, None]
    out[:] = groups.ravel()[: out.size].reshape(out.shape)
    out[:, piece["columns"]] = piece["exact"]


def encode_piece(name: str, tensor: Floats, rows: slice, exact_columns: Ints | None) -> Arrays:
    """Some rows of a tensor, ready for a shard. Without `exact_columns` they stay float32."""
    part = tensor[rows]
    piece = {"plain": part} if exact_columns is None else quantize(part, exact_columns)
    piece["shape"] = np.array([len(part), *tensor.shape], dtype=np.int32)
    return {f"{name}|{rows.start}|{role}": array for role, array in piece.items()}


class Decoder:
    """Puts the tensors together again. Shards may come in any order, and more than once."""

    def __init__(self) -> None:
        self._tensors: dict[str, Floats] = {}
        self._arrived: dict[str, dict[int, int]] = {}  # a tensor's pieces: first row -> rows

    def decode(self, shard: Arrays) -> None:
        pieces: dict[tuple[str, int], Arrays] = {}
        for key, array in shard.items():
            name, start, role = key.split("|")
            pieces.setdefault((name, int(start)), {})[role] = array
        for (name, first), piece in pieces.items():
            count, *shape = piece["shape"].tolist()
            if name not in self._tensors:
                self._tensors[name], self._arrived[name] = np.empty(shape, np.float32), {}
            rows = self._tensors[name][first : first + count]
            if "plain" in piece:
                rows[:] = piece["plain"]
            else:
                dequantize(piece, rows)
            self._arrived[name][first] = count

    def tensors(self) -> dict[str, Floats]:
        """Raises ValueError if one lacks rows, which would else run as whatever memory held."""
        for name, tensor in self._tensors.items():
            if (rows := sum(self._arrived[name].values())) != len(tensor):
                raise ValueError(f"The model has {rows} of the {len(tensor)} rows of {name}.")
        return self._tensors
