"""Every head of every block in one grid: blocks along the flow, heads across it."""

import numpy as np
from htpy import Node, b, div, img, span
from markupsafe import Markup

from tpath_browser.app.link import fragment
from tpath_browser.app.state import step
from tpath_browser.model.trace import Trace
from tpath_browser.ui.panels import or_placeholder
from tpath_browser.ui.provenance import chips
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets import pictures
from tpath_browser.ui.widgets.head_kinds import designed_head_name
from tpath_browser.ui.widgets.paging import step_button
from tpath_browser.ui.widgets.tables import remark, sheet

PICTURED_TOKENS = 8  # later tokens change nothing in these, so the pictures are exact
CELL = '<button type="button" aria-label="{}" data-set="block={}&amp;head={}" {}></button>'


def grid(scene: Scene) -> Node:
    config, block, head = scene.run.config, scene.block_index + 1, scene.head_index + 1
    trace = scene.run.trace if scene.run.complete else None
    blocks, heads = range(1, config.blocks + 1), range(1, config.heads + 1)
    # Formatted directly, since there are well over a hundred.
    name = str(scene.say("Block {block}, head {head}", block="{0}", head="{1}"))
    here, elsewhere = 'aria-current="true"', 'tabindex="-1"'
    cells = "".join(
        CELL.format(name.format(*at), *at, here if at == (block, head) else elsewhere)
        for at in ((column, row) for row in heads for column in blocks)
    )
    style = f"--blocks:{config.blocks};--heads:{config.heads};--block:{block};--head:{head}"
    board = div(".board", style=style)[
        div(".along", aria_hidden="true")[[span(class_={"here": n == block})[n] for n in blocks]],
        div(".across", aria_hidden="true")[[span(class_={"here": n == head})[n] for n in heads]],
        div(
            ".places.blank" if trace is None else ".places",
            role="group",
            aria_label=scene.say("Blocks and heads"),
            data_arrows=config.blocks,
        )[
            span(".this-block"),
            trace is not None and img(src=_pictures(trace), alt=""),
            Markup(cells),
        ],
    ]
    return sheet(
        div(".two-axes")[div(".scrolls")[board], _steppers(scene, block, head)],
        or_placeholder(scene, _origin),
    )


def _origin(scene: Scene) -> Node:
    """The pictures' chip. Until there are pictures, asking for the trace says why not."""
    return bool(scene.trace.blocks) and chips(scene, (scene.run.values, scene.say("the pictures")))


def _pictures(trace: Trace) -> str:
    """One image for the whole grid, with a clear margin around each head."""
    patterns = np.stack([block.rows(stop=PICTURED_TOKENS).pattern for block in trace.blocks])
    framed = np.pad(np.sqrt(patterns), [(0, 0), (0, 0), (1, 1), (1, 1)], constant_values=np.nan)
    blocks, heads, size, _ = framed.shape
    mosaic = framed.transpose(1, 2, 0, 3).reshape(heads * size, blocks * size)
    return pictures.shaded(mosaic, "attention")


def _steppers(scene: Scene, block: int, head: int) -> Node:
    blocks, heads, design = scene.run.config.blocks, scene.run.config.heads, scene.source.design
    return div[
        div(".row")[
            step_button(
                "previous", scene.say("Previous block"), fragment(block=step(block, -1, blocks))
            ),
            b[scene.say("Block {n} of {count}", n=block, count=blocks)],
            step_button("next", scene.say("Next block"), fragment(block=step(block, 1, blocks))),
        ],
        remark(
            scene.say(
                "Moves along a row, to another moment of the computation. "
                "Each block has to wait for the one before it."
            )
        ),
        div(".row.vertical")[
            step_button(
                "previous", scene.say("Previous head"), fragment(head=step(head, -1, heads))
            ),
            b[scene.say("Head {n} of {count}", n=head, count=heads)],
            step_button("next", scene.say("Next head"), fragment(head=step(head, 1, heads))),
            design and span(".small")[designed_head_name(scene, design, head - 1)],
        ],
        remark(
            scene.say(
                "Moves up and down a column, within the same moment. "
                "The heads of a block read the same input, and none waits for another."
            )
        ),
        remark(
            scene.say(
                "Each small picture is one head’s attention among the first tokens, at most {n}. "
                "Choose one to go there.",
                n=PICTURED_TOKENS,
            )
        ),
    ]
