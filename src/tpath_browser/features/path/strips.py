"""The first values of each lane's vectors, as one picture for a whole column of lanes."""

import numpy as np
from htpy import Node, img

from tpath_browser.features.path.lanes import WIDE
from tpath_browser.features.path.layout import Layout, layout_of
from tpath_browser.model.weights import Floats
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets import pictures

BAND = 2  # pixels a value


def _column(
    layout: Layout, table: Floats, colour: str, thickness: float = 1, offset: int = 0
) -> Node:
    count = min(int(layout.unit * thickness) // BAND, table.shape[1])
    values = table[[lane.last for lane in layout.lanes], :count]
    low, high = values.min(axis=1, keepdims=True), values.max(axis=1, keepdims=True)
    shades = 0.12 + 0.88 * (values - low) / np.maximum(high - low, 1e-9)
    pixels = np.full((len(values), layout.pitch), np.nan)
    top = layout.pitch // 2 + offset - count * BAND // 2
    pixels[:, top : top + count * BAND] = shades.repeat(BAND, axis=1)
    return img(".strips", src=pictures.shaded(pixels.reshape(-1, 1), colour), alt="")


def embedding(scene: Scene) -> Node:
    trace = scene.run.trace
    return _column(layout_of(scene), trace.embedding.total, "embedding") if trace else None


def qkv(scene: Scene) -> Node:
    if not scene.block_arrived:
        return None
    layout, block, head = layout_of(scene), scene.block, scene.head_index
    offsets = {"q": -layout.unit - 1, "k": 0, "v": layout.unit + 1}
    return [_column(layout, block[name][head], name, 1, y) for name, y in offsets.items()]


def mlp(scene: Scene) -> Node:
    return scene.block_arrived and _column(layout_of(scene), scene.block.mlp_pre, "mlp", WIDE)


def final(scene: Scene) -> Node:
    return scene.run.complete and _column(layout_of(scene), scene.trace.stream, "stream")
