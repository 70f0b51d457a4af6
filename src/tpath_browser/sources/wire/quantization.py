"""The live model's download format: 10 bits a weight, with one scale for each group of 32.

A shard holds pieces of tensors. A piece's arrays are named `tensor|first row|role`.
"""

from collections.abc import Callable

import numpy as np

from tpath_browser.model.weights import Arrays, Floats, Ints, Matrix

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


def dequantize(piece: Arrays, rows: int, columns: int) -> Floats:
    levels = piece["high"].astype(np.int16)
    levels *= 4
    for quarter in range(4):
        levels[quarter] += piece["low"] >> 2 * quarter & 3
    groups = levels.astype(np.float32).reshape(-1, GROUP)
    groups *= piece["scales"].astype(np.float32)[:, None]
    values = groups.ravel()[: rows * columns].reshape(rows, columns)
    values[:, piece["columns"]] = piece["exact"]
    return values


def encode_piece(name: str, tensor: Floats, rows: slice, exact_columns: Ints | None) -> Arrays:
    """Some rows of a tensor, ready for a shard. Without `exact_columns` they stay float32."""
    part = tensor[rows]
    piece = {"plain": part} if exact_columns is None else quantize(part, exact_columns)
    piece["shape"] = np.array([len(part), *tensor.shape], dtype=np.int32)
    return {f"{name}|{rows.start}|{role}": array for role, array in piece.items()}


def _in_numpy(shape: tuple[int, ...]) -> Floats:
    return np.empty(shape, np.float32)


class Decoder:
    """Puts the tensors together again. Shards may come in any order, and more than once."""

    def __init__(self, new_matrix: Callable[[tuple[int, ...]], Matrix] = _in_numpy) -> None:
        self._new_matrix = new_matrix  # for those that are quantized, which are the large ones
        self._tensors: dict[str, Matrix] = {}
        self._arrived: dict[str, dict[int, int]] = {}  # a tensor's pieces: first row -> rows

    def decode(self, shard: Arrays) -> None:
        pieces: dict[tuple[str, int], Arrays] = {}
        for key, array in shard.items():
            name, start, role = key.split("|")
            pieces.setdefault((name, int(start)), {})[role] = array
        for (name, first), piece in pieces.items():
            count, *shape = piece["shape"].tolist()
            plain = "plain" in piece
            if name not in self._tensors:
                new = _in_numpy if plain else self._new_matrix
                self._tensors[name], self._arrived[name] = new(tuple(shape)), {}
            if first not in self._arrived[name]:
                rows = piece["plain"] if plain else dequantize(piece, count, shape[1])
                self._tensors[name][first : first + count] = rows
                self._arrived[name][first] = count

    def tensors(self) -> dict[str, Matrix]:
        """Raises ValueError if one lacks rows, which would else run as whatever memory held."""
        for name, tensor in self._tensors.items():
            if (rows := sum(self._arrived[name].values())) != len(tensor):
                raise ValueError(f"The model has {rows} of the {len(tensor)} rows of {name}.")
        return self._tensors
