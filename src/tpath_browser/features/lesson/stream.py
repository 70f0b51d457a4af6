"""The selected token's residual stream through all the blocks, and what each adds to it."""

import numpy as np
from htpy import Node, button

from tpath_browser.app.link import fragment
from tpath_browser.features.lesson.selection import selection
from tpath_browser.model.provenance import calculated
from tpath_browser.model.weights import Floats
from tpath_browser.ui.numbers import decimal
from tpath_browser.ui.panels import or_placeholder
from tpath_browser.ui.provenance import chips
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.tables import gauge, line, listing, remark, sheet
from tpath_browser.ui.widgets.vectors import selected_token


def growth(scene: Scene) -> Node:
    return sheet(selection(scene, "token"), or_placeholder(scene, _lengths))


def _length(vector: Floats) -> float:
    return float(np.linalg.norm(vector))


def _lengths(scene: Scene) -> Node:
    at, made = scene.position, scene.run.values
    blocks = [block.rows(at, at + 1) for block in scene.trace.blocks]
    lengths = [[*map(_length, (b.attn_out, b.mlp_out, b.resid_post))] for b in blocks]
    longest = max(map(max, lengths)) or 1
    lines = []
    for index, row in enumerate(lengths):
        here = index == scene.block_index
        pin = button(
            ".pin",
            type="button",
            data_set=fragment(block=index + 1),
            aria_pressed=str(here).lower(),
        )
        cells: list[Node] = [
            [decimal(length, 1, starred=made.starred), gauge(length / longest, colour)]
            for length, colour in zip(row, ("attention", "mlp", "stream"), strict=True)
        ]
        lines.append(line(pin[index + 1], *cells, kind="selected" if here else None))
    opening = scene.say(
        "The lengths of the vectors of {token}. It enters the first block with length {length}.",
        token=selected_token(scene),
        length=decimal(_length(blocks[0].resid_pre), 1, starred=made.starred),
    )
    headings = (
        scene.say("Block"),
        scene.say("Attention adds"),
        scene.say("The MLP adds"),
        scene.say("The stream afterwards"),
    )
    return [
        remark(opening),
        listing(headings, lines, "all-bars"),
        chips(
            scene, (made, scene.say("the vectors")), (calculated(made), scene.say("their lengths"))
        ),
    ]
