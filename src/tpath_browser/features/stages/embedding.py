"""An id fetches one vector and a position another. Their sum enters the first block."""

from htpy import Node, b

from tpath_browser.model.activations import Address
from tpath_browser.model.edits import POSITIONS
from tpath_browser.model.provenance import calculated
from tpath_browser.ui.numbers import decimal
from tpath_browser.ui.panels import or_placeholder
from tpath_browser.ui.provenance import chips, token_id
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.figures import selectable, strip
from tpath_browser.ui.widgets.tables import line, listing, operation, remark, shape, sheet
from tpath_browser.ui.widgets.vectors import selected_token, titled

PRINTED_NUMBERS = 4


def view(scene: Scene) -> Node:
    config, origin = scene.run.config, scene.run.id_provenance
    lookup = scene.say(
        "{token} has the id {id} and stands at position {position}. "
        "The id picks one row of a table of {shape} learned numbers.",
        token=selected_token(scene),
        id=b[token_id(scene, scene.run.ids[scene.position])],
        position=b[scene.position + 1],
        shape=shape(config.vocabulary, config.width),
    )
    if scene.run.trace is None:
        waiting = or_placeholder(scene, _vectors)
        return sheet(remark(lookup), waiting, chips(scene, (origin, scene.say("the id"))))
    return sheet(remark(lookup), _vectors(scene))


def _vectors(scene: Scene) -> Node:
    embedding, at = (scene.run.trace or scene.trace).embedding, scene.position
    made = scene.run.values
    placed = (
        calculated() if scene.run.config.position_encoding == "sinusoid" else made
    )  # the sinusoid needs no invented input
    vectors = (
        ("token_embedding", scene.say("Token vector"), embedding.tokens[at], made),
        ("position_embedding", scene.say("Position vector"), embedding.positions[at], placed),
        ("resid_pre", scene.say("Their sum"), embedding.tokens[at] + embedding.positions[at], made),
    )
    strips, lines = [], []
    for name, title, values, origin in vectors:
        caption = titled(title, len(values), starred=origin.starred)
        strips.append(strip(scene, values, caption, Address(name, at), grey=True))
        numbers = (
            selectable(Address(name, at, index), decimal(value, 3, starred=origin.starred))
            for index, value in enumerate(values[:PRINTED_NUMBERS].tolist())
        )
        lines.append(line(title, *numbers))
    return [
        strips[0],
        operation("+", _position_words(scene)),
        strips[1],
        operation("=", scene.say("Added number by number. This is what enters the first block.")),
        strips[2],
        listing([scene.say("Number"), *range(1, PRINTED_NUMBERS + 1)], lines),
        remark(scene.say("The vectors are grey because no block has changed them yet.")),
        chips(
            scene,
            (scene.run.id_provenance, scene.say("the id")),
            (made, scene.say("the token vector")),
            (placed, scene.say("the position vector")),
            (calculated(made), scene.say("the sum")),
        ),
    ]


def _position_words(scene: Scene) -> Node:
    if scene.run.config.position_encoding == "sinusoid":
        return scene.say("Here the position is a fixed sinusoid. GPT-2 learns its own instead.")
    if POSITIONS in scene.run.off:
        return scene.say("Positions are switched off, so this vector is all zeros.")
    return scene.say("The position picks a row of a second learned table.")
