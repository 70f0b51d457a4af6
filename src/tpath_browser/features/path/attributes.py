"""What the diagram's own element says of the view, for the style sheet and for scripts."""

from tpath_browser.features.path import OPEN
from tpath_browser.features.path.lane_labels import lane_labels
from tpath_browser.features.path.layout import layout_of
from tpath_browser.ui.scene import NotYet, Scene

LETTERED_PITCH = 48  # closer lanes leave no room for the letters Q, K and V


def path_attributes(scene: Scene) -> dict[str, str]:
    layout = layout_of(scene)
    letters = max(len(label.text) for label in lane_labels(scene.pieces, layout))
    try:
        kept = str(scene.distribution().kept)
    except NotYet:
        kept = ""
    return {
        "data-token-ids": ",".join(map(str, scene.run.ids)),
        "data-block": str(scene.block_index + 1),
        "data-head": str(scene.head_index + 1),
        "data-kept": kept,
        "data-open": scene.state[OPEN] or "",
        "data-origin": scene.source.origin,
        "data-crowded": str(layout.pitch < LETTERED_PITCH).lower(),
        "style": f"--lanes:{len(layout.lanes)};--drawn-pitch:{layout.pitch}px;"
        f"--letters:{letters};--opener:{int(any(lane.word for lane in layout.lanes))}",
    }


def traced_lane(scene: Scene) -> int:
    """The `data-lane` of the parts to light."""
    layout = layout_of(scene)
    return layout.lanes[layout.index_of(scene.traced)].number
