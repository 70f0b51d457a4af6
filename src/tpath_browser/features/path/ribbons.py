"""Attention between the lanes: a ribbon is as wide as its weight."""

from functools import lru_cache

import numpy as np
from htpy import Node
from markupsafe import Markup, escape

from tpath_browser.features.path.lane_labels import lane_labels
from tpath_browser.features.path.lanes import SOURCE, TARGET, VALUE_RIBBON
from tpath_browser.features.path.layout import UNGROUPED_TOKENS, Layout, layout_of
from tpath_browser.model.edits import Part, silencer
from tpath_browser.model.weights import Floats
from tpath_browser.ui.numbers import percent_text
from tpath_browser.ui.scene import Scene

BACKGROUND_RIBBONS = 400  # with many lanes, the widest of those that are not traced
VISIBLE_WEIGHT = 0.005


def lane_weights(scene: Scene) -> Floats:
    """The selected head's weights, [lane, lane]. Tracing asks for them on every move."""
    pattern = scene.block.head(scene.head_index).pattern
    return _between_lanes(layout_of(scene), pattern.tobytes(), pattern.dtype.str)


@lru_cache(maxsize=1)
def _between_lanes(layout: Layout, pattern: bytes, dtype: str) -> Floats:
    tokens = layout.lanes[-1].number
    return layout.between_lanes(np.frombuffer(pattern, dtype).reshape(tokens, tokens))


def _outlines(layout: Layout, weights: Floats, pairs: list[tuple[int, int]]) -> list[str]:
    """Ribbons leave the middle of their source, and lie side by side at their target."""
    full, middle = VALUE_RIBBON * layout.unit, (SOURCE + TARGET) // 2
    targets, sources = np.array(pairs, dtype=int).reshape(-1, 2).T
    widths = full * weights[targets, sources]
    starts = (sources + 0.5) * layout.pitch - widths / 2
    ends = (targets + 0.5) * layout.pitch + full * (weights.cumsum(axis=1)[targets, sources] - 0.5)
    return [
        f"M{SOURCE} {a:.2f}C{middle} {a:.2f} {middle} {b - w:.2f} {TARGET} {b - w:.2f}v{w:.2f}"
        f"C{middle} {b:.2f} {middle} {a + w:.2f} {SOURCE} {a + w:.2f}Z"
        for a, b, w in zip(starts.tolist(), ends.tolist(), widths.tolist(), strict=True)
    ]


def _ribbons(layout: Layout, weights: Floats, pairs: list[tuple[int, int]]) -> list[str]:
    numbers = [lane.number for lane in layout.lanes]
    return [
        f'<path data-lane="{numbers[target]}" data-from="{numbers[source]}" '
        f'data-to="{numbers[target]}" data-weight="{weights[target, source]:.6f}" d="{outline}"/>'
        for (target, source), outline in zip(pairs, _outlines(layout, weights, pairs), strict=True)
    ]


def _classes(scene: Scene) -> str:
    off = silencer(scene.run.off, Part("head", scene.block_index, scene.head_index))
    return "ribbons switched-off" if off else "ribbons"


def every(scene: Scene) -> Node:
    if not scene.block_arrived:
        return None
    layout, weights = layout_of(scene), lane_weights(scene)
    lanes = len(layout.lanes)
    if lanes <= UNGROUPED_TOKENS:
        pairs = [(target, source) for target in range(lanes) for source in range(target + 1)]
        return layout.drawing(_ribbons(layout, weights, pairs), _classes(scene))
    count = min(BACKGROUND_RIBBONS, int((weights > 10 * VISIBLE_WEIGHT).sum()))
    widest = np.argpartition(-weights, count, axis=None)[:count].tolist()
    outlines = _outlines(layout, weights, [divmod(index, lanes) for index in widest])
    return layout.drawing([f'<path d="{"".join(outlines)}"/>'], _classes(scene))


def traced(scene: Scene) -> Node:
    """The traced lane's weights in figures, and its ribbons where `every` leaves some out."""
    if not scene.block_arrived:
        return None
    layout, weights = layout_of(scene), lane_weights(scene)
    target, lanes = layout.index_of(scene.traced), len(layout.lanes)
    sources = np.flatnonzero(weights[target] >= VISIBLE_WEIGHT).tolist()
    figures = "".join(
        f'<span style="top:{100 * (source + 0.5) / lanes:.3f}%"><bdi dir="ltr">'
        f"{escape(percent_text(weights[target, source] if target else 1, 0))}</bdi></span>"
        for source in sources
    )
    ribbons = lanes > UNGROUPED_TOKENS and layout.drawing(
        _ribbons(layout, weights, [(target, source) for source in sources]), _classes(scene)
    )
    return [ribbons, Markup(f'<div class="weights" aria-hidden="true">{figures}</div>')]


def names(scene: Scene) -> Markup:
    """On a phone the token column is out of sight, so attention names its lanes again."""
    layout = layout_of(scene)
    rows = (
        f'<span data-lane="{lane.number}" data-set="token={lane.number}">{escape(label)}</span>'
        for lane, label in zip(layout.lanes, lane_labels(scene.pieces, layout), strict=True)
    )
    return Markup(f'<div class="rows" aria-hidden="true">{"".join(rows)}</div>')
