"""One head's attention in three steps, side by side."""

import math

import numpy as np
from htpy import Node, b, div, p, span

from tpath_browser.analysis.heads import KINDS
from tpath_browser.analysis.steps import strongest
from tpath_browser.model.edits import Part
from tpath_browser.model.equations import scale_and_mask
from tpath_browser.model.provenance import Provenance, calculated
from tpath_browser.model.weights import Floats
from tpath_browser.sources.source import Design
from tpath_browser.ui.numbers import decimal, isolated, percent
from tpath_browser.ui.provenance import chips, measured
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.figures import matrix, selectable
from tpath_browser.ui.widgets.head_kinds import designed_head_name, kind_definition, kind_name
from tpath_browser.ui.widgets.tables import gauge, line, listing, remark, sheet
from tpath_browser.ui.widgets.vectors import address, selected_token, traced_value, vector

SHOWN_KEYS = 6


def view(scene: Scene) -> Node:
    head, width, made = scene.head_index, scene.run.config.head_width, scene.run.values
    products, weights = scene.block.head(head).dot, scene.block.head(head).pattern
    scaled = scale_and_mask(products, width)
    steps = (
        ("dot", products, [scene.say("Dot products"), "*" * made.starred]),
        ("scaled", scaled, scene.say("÷ {root} and mask", root=isolated(f"√{width}"))),
        ("weight", weights, "softmax"),
    )
    figures = [
        matrix(scene, values, b[f"{number}. ", title], address(scene, name, token=0))
        for number, (name, values, title) in enumerate(steps, start=1)
    ]
    sums = weights.sum(axis=1)
    reading = scene.say(
        "Rows are queries and columns are keys. Step 2 divides by {root} and puts {masked} on "
        "every later token, which softmax turns into 0. Each row of step 3 sums to {sum}.",
        root=isolated(f"√{width} = {math.sqrt(width):.4g}"),
        masked=decimal(-math.inf),
        sum=decimal(float(sums[np.abs(sums - 1).argmax()]), 3),
    )
    design = scene.source.design
    identity, claim = _designed_head(scene, design) if design else _real_head(scene)
    return sheet(
        identity,
        div(".three-steps")[figures],
        remark(reading),
        _selected_row(scene, products, scaled, weights),
        vector(scene, "z", _mixture_title(scene)),
        chips(
            scene,
            (made, scene.say("dot products and values")),
            (calculated(made), scene.say("scaling, mask and softmax")),
            claim,
        ),
    )


def depth_bars(clarity: Floats, marked: int) -> Node:
    """One bar for each block."""
    return span(".depth-bars", aria_hidden="true")[
        [
            span(class_={"marked": block == marked}, style=f"--share:{share:.2f}")
            for block, share in enumerate(clarity.tolist())
        ]
    ]


def _place(scene: Scene) -> Node:
    place = scene.say(
        "Block {block}, head {head}", block=scene.block_index + 1, head=scene.head_index + 1
    )
    return span(".muted")[place, ": "]


def _designed_head(scene: Scene, design: Design) -> tuple[Node, tuple[Provenance, str]]:
    kind, name = (
        design.kinds[scene.head_index],
        b[designed_head_name(scene, design, scene.head_index)],
    )
    if kind is None:
        words = p[_place(scene), name, ". ", scene.say("Most real heads look like this one.")]
        return div(".head-identity")[words], (scene.run.values, scene.say("the head’s pattern"))
    clarity = design.clarity[kind]
    share = float(clarity[scene.block_index])
    meter = span(".clarity", data_clarity=f"{share:.3f}")[
        scene.say("Clarity {share}", share=b[percent(share, 0)]),
        depth_bars(clarity, scene.block_index),
    ]
    words = p[_place(scene), name, ". ", kind_definition(scene, kind)]
    return div(".head-identity")[words, meter], (calculated(scene.run.values), scene.say("clarity"))


def _real_head(scene: Scene) -> tuple[Node, tuple[Provenance, str]]:
    scores = {
        kind: scene.model.head_scores[kind][scene.block_index, scene.head_index] for kind in KINDS
    }
    earned = [
        scene.say(
            "{kind} (score {score} on test sentences). {definition}",
            kind=b[kind_name(scene, kind)],
            score=decimal(float(score)),
            definition=kind_definition(scene, kind),
        )
        + " "
        for kind, score in scores.items()
        if score >= KINDS[kind].earned_at
    ]
    words = earned or scene.say("On test sentences, this head shows no habit that has a name.")
    claim = (measured(scene), scene.say("the head’s kind"))
    return div(".head-identity")[p[_place(scene), words]], claim


def _selected_row(scene: Scene, products: Floats, scaled: Floats, weights: Floats) -> Node:
    """The selected token's row of all three matrices, as a table."""
    at = scene.position
    row = weights[at, : at + 1]
    keys = sorted(strongest(row, SHOWN_KEYS))
    lines = [
        line(
            [span(".muted")[key + 1], " ", scene.labels[key]],
            traced_value(scene, address(scene, "dot", key), products[at, key]),
            selectable(address(scene, "scaled", key), decimal(scaled[at, key])),
            [
                selectable(address(scene, "weight", key), percent(row[key])),
                gauge(row[key], "attention"),
            ],
        )
        for key in keys
    ]
    if others := len(row) - len(keys):
        rest = float(np.delete(row, keys).sum())
        name = scene.count("{n} other token", "{n} other tokens", others)
        lines.append(line(name, "", "", [percent(rest), gauge(rest, "attention")], kind="rest"))
    headings = (
        scene.say("{token} attends to", token=selected_token(scene)),
        scene.say("Dot product"),
        isolated(f"÷ √{scene.run.config.head_width}"),
        scene.say("Weight"),
    )
    return listing(headings, lines, "ends-in-bars")


def _mixture_title(scene: Scene) -> Node:
    if Part("head", scene.block_index, scene.head_index) in scene.run.off:
        return scene.say("This head is switched off, so it hands on zeros")
    if Part("block", scene.block_index) in scene.run.off:
        return scene.say("This block is switched off, so this result goes nowhere")
    return scene.say("The head’s result: the values, mixed by these weights")
