"""The last column: the likeliest next tokens, each with a ribbon as wide as its probability."""

from htpy import Element, Node, div, li, ol, span
from markupsafe import Markup

from tpath_browser.compute.sampling import Distribution
from tpath_browser.views.numbers import isolated, percent
from tpath_browser.views.path.layout import band, layout_of, shape
from tpath_browser.views.scene import Scene

ROWS, ROW_HEIGHT = 8, 48
FULL_WIDTH = 44  # of a probability of 1, where it meets its row


def filter_name(scene: Scene) -> Markup:
    state = scene.state
    if state.t == 0:
        return isolated("T = 0")
    return isolated(f"top-k = {state.k:,}" if state.p is None else f"top-p = {state.p:g}")


def column(scene: Scene) -> Node:
    if not scene.run.complete:
        return None
    shares = scene.distribution()
    overflows = shares.kept > ROWS
    listed = min(ROWS - overflows, len(shares.ranking.ids))
    rows = [_row(scene, shares, rank) for rank in range(listed)]
    widths = shares.probabilities[:listed].tolist()
    if overflows:
        widths.append(float(shares.probabilities[listed:].sum()))
        others = scene.count("{n} other", "{n} others", shares.kept - listed)
        rows.append(
            li(".others", style=f"--share:{widths[-1]:.3f}")[span[others], percent(widths[-1])]
        )
    return [_fan(scene, widths), ol(".candidates")[rows]]


def _row(scene: Scene, shares: Distribution, rank: int) -> Element:
    token, probability = int(shares.ranking.ids[rank]), shares.probability(rank)
    kept = rank < shares.kept
    return li(
        class_={"cut": not kept, "first-cut": rank == shares.kept},
        style=f"--share:{probability:.3f}",
        data_candidate_id=token,
        data_probability=f"{probability:.6g}",
    )[
        span[scene.candidate(token), "*" * (rank >= shares.ranking.sourced)],
        percent(probability) if kept else span[scene.say("cut")],
        rank == shares.kept and div(".threshold")[filter_name(scene)],
    ]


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
