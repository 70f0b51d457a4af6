"""A large model's matrices, held and multiplied by jax-js, which stands in for BLAS here.

It compiles a product to WebAssembly SIMD, and has its own memory beside numpy's. Each of its
operations uses up the arrays that it is given, so one that is kept is passed as its `ref`.
"""

from typing import Any

import js
import numpy as np
from numpy.typing import NDArray
from pyodide.ffi import JsProxy, to_js

from tpath_browser.browser.workers.messages import release
from tpath_browser.model.weights import Floats

# Each shape is compiled anew and keeps its own buffers, so rows go in a few fixed numbers.
ROWS_AT_ONCE = (1, 4, 8, 16, 32)


async def load_kernel() -> JsProxy:
    jax = (await js.tpathHost.importScript("jax.mjs")).default
    await jax.init("wasm")
    jax.defaultDevice("wasm")
    return jax.numpy


class KernelMatrix:
    """It is filled a few rows at a time, so that numpy's memory never has to hold it."""

    def __init__(self, kernel: JsProxy, shape: tuple[int, ...], held: JsProxy = None) -> None:
        self._kernel, self.shape, self._held = kernel, shape, held
        self._filling = None if held else js.Float32Array.new(shape[0] * shape[1])
        self._lacking = shape[0]

    def __len__(self) -> int:
        return self.shape[0]

    def __setitem__(self, rows: slice, values: Floats) -> None:
        assert self._filling is not None
        width = self.shape[1]
        self._filling.subarray(rows.start * width, rows.stop * width).assign(values.ravel())
        self._lacking -= len(values)
        if not self._lacking:
            self._held, self._filling = self._moved(self._filling, self.shape), None

    def __getitem__(self, rows: Any) -> Any:
        if isinstance(rows, slice):
            band = self._held.ref.slice(to_js([rows.start, rows.stop]))
            return KernelMatrix(self._kernel, (rows.stop - rows.start, self.shape[1]), band)
        ids = np.asarray(rows, np.int32)
        # Unequal ids fill it up, since the library would compile a lone id into its lookup.
        padded = (
            np.arange((ids.size // ROWS_AT_ONCE[-1] + 1) * ROWS_AT_ONCE[-1], dtype=np.int32) % 2
        )
        padded[: ids.size] = ids.ravel()
        found = _taken(self._kernel.take(self._held.ref, self._handed_over(padded), 0))
        return found[: ids.size].reshape(*ids.shape, -1)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Floats:
        return _taken(self._held.ref)

    def project(self, x: Floats) -> Floats:
        rows, most = x.reshape(-1, self.shape[1]), ROWS_AT_ONCE[-1]
        result = np.empty((len(rows), len(self)), np.float32)
        for start in range(0, len(rows), most):
            some = rows[start : start + most]
            count = next(count for count in ROWS_AT_ONCE if count >= len(some))
            padded = np.zeros((count, self.shape[1]), np.float32)
            padded[: len(some)] = some
            # Of the library's layouts, this one is the fastest at every length.
            product = self._kernel.matmul(self._held.ref, self._handed_over(padded).transpose())
            result[start : start + most] = _taken(product).T[: len(some)]
        return result.reshape(*x.shape[:-1], -1)

    def _handed_over(self, values: NDArray[Any]) -> JsProxy:
        return self._moved(to_js(values.ravel().data), values.shape)

    def _moved(self, data: JsProxy, shape: tuple[int, ...]) -> JsProxy:
        array = self._kernel.array(data, shape=to_js(shape))
        release(data)
        return array


def _taken(array: JsProxy) -> Floats:
    values, data = np.empty(array.shape.to_py(), np.float32), array.dataSync()
    data.assign_to(values.ravel())
    release(data)
    return values
