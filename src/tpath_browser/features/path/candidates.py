"""The last column: the likeliest next tokens, each with a ribbon as wide as its probability."""

from htpy import Node
from markupsafe import Markup, escape

from tpath_browser.features.path.layout import band, layout_of, shape
from tpath_browser.model.sampling import Distribution
from tpath_browser.ui.numbers import percent
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.controls import filter_name

ROWS, ROW_HEIGHT = 8, 48
FULL_WIDTH = 44  # of a probability of 1, where it meets its row


def column(scene: Scene) -> Node:
    if not scene.source.has_values:
        return None  # the offer above the diagram says why
    shares = scene.distribution()
    overflows = shares.kept > ROWS
    listed = min(ROWS - overflows, len(shares.ranking.ids))
    rows = [_row(scene, shares, rank) for rank in range(listed)]
    widths = shares.probabilities[:listed].tolist()
    if overflows:
        widths.append(float(shares.probabilities[listed:].sum()))
        others = scene.count("{n} other", "{n} others", shares.kept - listed)
        rows.append(_item('class="others"', widths[-1], others, percent(widths[-1])))
    return _fan(scene, widths) + Markup(f'<ol class="candidates">{"".join(rows)}</ol>')


def _row(scene: Scene, shares: Distribution, rank: int) -> str:
    token, probability = int(shares.ranking.ids[rank]), shares.probability(rank)
    name = escape(scene.candidate(token)) + "*" * (rank >= shares.ranking.sourced)
    data = f'data-candidate-id="{token}" data-probability="{probability:.6g}"'
    if rank < shares.kept:
        return _item(data, probability, name, percent(probability))
    classes, reading = "cut", f"<span>{scene.say('cut')}</span>"
    if rank == shares.kept:
        classes += " first-cut"
        reading += f'<div class="threshold">{filter_name(scene)}</div>'
    return _item(f'class="{classes}" {data}', 0, name, reading)


def _item(attributes: str, share: float, name: Markup, reading: str) -> str:
    """Formatted directly, since a slider redraws these at every step."""
    return f'<li {attributes} style="--share:{share:.3f}"><span>{name}</span>{reading}</li>'


def _fan(scene: Scene, shares: list[float]) -> Markup:
    layout = layout_of(scene)
    start = layout.centre(layout.index_of(scene.position)) - layout.unit / 2
    ribbons = posts = ""
    for row, share in enumerate(shares):
        y, width = (row + 0.5) * ROW_HEIGHT + 8, max(1, share * FULL_WIDTH)
        leaving = share * layout.unit
        ribbons += band((0, start + leaving / 2, leaving), (100, y, width))
        posts += f"M100 {y - width / 2:.1f}v{width:.1f}"
        start += leaving
    return layout.drawing([shape("fan", ribbons), shape("post stream", posts)])
