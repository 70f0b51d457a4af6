"""A token's vector becomes a query, a key and a value, and its query meets the keys."""

from htpy import Node, b, div

from tpath_browser.analysis.steps import strongest
from tpath_browser.model.provenance import calculated
from tpath_browser.ui.numbers import percent
from tpath_browser.ui.provenance import chips
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.figures import selectable, strip
from tpath_browser.ui.widgets.tables import operation, remark, shape, sheet
from tpath_browser.ui.widgets.vectors import (
    address,
    normalised,
    selected_token,
    traced_value,
    values_of,
    vector,
)

SHOWN_KEYS = 3


def view(scene: Scene) -> Node:
    config, made = scene.run.config, scene.run.values
    entering = scene.say(
        "{token} as it enters block {block}",
        token=selected_token(scene),
        block=scene.block_index + 1,
    )
    projection = scene.say(
        "One matrix of {shape} makes three vectors, and the heads share them out. "
        "This is the slice of head {head}.",
        shape=shape(config.width, 3 * config.width),
        head=scene.head_index + 1,
    )
    roles = (
        ("q", scene.say("Query"), scene.say("what it is looking for")),
        ("k", scene.say("Key"), scene.say("what it can be found by")),
        ("v", scene.say("Value"), scene.say("what it hands over")),
    )
    return sheet(
        vector(scene, "resid_pre", entering),
        normalised(scene, "resid_pre", "ln1"),
        operation("×", projection),
        div(".roles")[
            [vector(scene, name, [b[role], ": ", purpose]) for name, role, purpose in roles]
        ],
        remark(
            scene.say(
                "The better this query matches a key, the larger their dot product, "
                "and the more attention that token gets. Its best matches:"
            )
        ),
        div(".roles")[_matches(scene)],
        chips(
            scene,
            (made, scene.say("the vectors")),
            (calculated(made), scene.say("dot products and weights")),
        ),
    )


def _matches(scene: Scene) -> Node:
    weights = scene.block.pattern[scene.head_index, scene.position, : scene.position + 1]
    query, matches = values_of(scene, "q"), []
    for at in strongest(weights, SHOWN_KEYS):
        key = values_of(scene, "k", at)
        title = scene.say("Key of {token}", token=b[scene.named(at)])
        outcome = scene.say(
            "dot product {product}, weight {weight}",
            product=traced_value(scene, address(scene, "dot", at), float(query @ key)),
            weight=selectable(address(scene, "weight", at), percent(weights[at])),
        )
        caption = [title, "*" * scene.run.values.starred]
        matches.append(
            div(".vector", data_vector="k")[
                strip(scene, key, caption, address(scene, "k", token=at)), div(".small")[outcome]
            ]
        )
    return matches
