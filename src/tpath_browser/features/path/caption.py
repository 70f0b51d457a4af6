"""What the diagram shows, in words: one sentence, its provenance, and the same as a table."""

import numpy as np
from htpy import Node, b, table, tbody
from markupsafe import Markup, escape

from tpath_browser.features.path.lane_labels import lane_label
from tpath_browser.features.path.layout import layout_of
from tpath_browser.features.path.ribbons import lane_weights
from tpath_browser.ui.numbers import percent
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.tables import column_heads

WORTH_NAMING = 0.01


def sentence(scene: Scene) -> Markup:
    if not scene.source.has_values:
        return scene.say("The tokens are ready. The rest of the path needs the model to run.")
    layout = layout_of(scene)
    target = layout.index_of(scene.traced)
    weights, token = lane_weights(scene)[target], b[lane_label(scene, layout, target)]
    if target == 0:
        return scene.say(
            "{token} comes first, so all of its attention goes to itself.", token=token
        )

    def source(index: int) -> Markup:
        share = percent(weights[index], 0)
        if index == target:
            return scene.say("{share} to itself", share=share)
        other = b[lane_label(scene, layout, index)]
        return scene.say("{share} to {token}", share=share, token=other)

    first, second = np.argsort(-weights, kind="stable")[:2].tolist()
    draws = source(first)
    if weights[second] >= WORTH_NAMING:
        draws = scene.say("{one} and {other}", one=draws, other=source(second))
    if len(layout.lanes[target].tokens) > 1:
        return scene.say(
            "In this head, the attention of {word} goes on average {shares}.",
            word=token,
            shares=draws,
        )
    return scene.say(
        "In this head, the attention of {token} goes {shares}.", token=token, shares=draws
    )


def announcement(scene: Scene) -> Markup:
    """For screen readers, after a change has settled."""
    where = scene.say(
        "Block {block}, head {head}.", block=scene.block_index + 1, head=scene.head_index + 1
    )
    shares = scene.distribution()
    best = scene.say(
        "The likeliest next token is {token}, with a {share} chance of being drawn.",
        token=scene.candidate(int(shares.ranking.ids[0])),
        share=percent(shares.probability(0)),
    )
    return Markup(" ").join([where, sentence(scene), best])


def as_table(scene: Scene) -> Node:
    weights = scene.block.head(scene.head_index).pattern[scene.position].tolist()
    star, masked = "*" * scene.run.id_provenance.starred, scene.say("masked")
    rows = (
        f'<tr><td>{at + 1}</td><th scope="row">{escape(label)}</th>'
        f'<td><bdi dir="ltr">{token}{star}</bdi></td>'
        f"<td>{percent(max(weight, 1e-9)) if at <= scene.position else masked}</td></tr>"
        for at, (label, token, weight) in enumerate(
            zip(scene.labels, scene.run.ids, weights, strict=True)
        )
    )
    columns = [
        scene.say("Position"),
        scene.say("Token"),
        scene.say("Id"),
        scene.say("Attention from {token}", token=scene.labels[scene.position]),
    ]
    return table(".table")[column_heads(columns), tbody[Markup("".join(rows))]]
