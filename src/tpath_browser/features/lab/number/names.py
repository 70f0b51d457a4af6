"""What an addressed number is called, and how it is written on its own."""

import math

from markupsafe import Markup

from tpath_browser.features.arithmetic.workings import digits_of
from tpath_browser.features.lab.head_grid import head_words
from tpath_browser.model.activations import Address
from tpath_browser.model.provenance import Provenance
from tpath_browser.ui.numbers import decimal, isolated, percent_text
from tpath_browser.ui.scene import Scene


def title(scene: Scene, address: Address) -> Markup:
    return scene.say(address.activation.title)


def place(scene: Scene, address: Address) -> Markup:
    """Which token, block, head and dimension the number is of."""
    activation, token = address.activation, scene.named(address.token)
    if activation.of_the_vocabulary:
        candidate = scene.candidate(address.index, address.token)
        return scene.say("of {candidate} after {token}", candidate=candidate, token=token)
    if activation.of_two_tokens:
        key = scene.named(address.index)
        what = scene.say("query {query}, key {key}", query=token, key=key)
    else:
        what = scene.say("{token}, number {index}", token=token, index=address.index + 1)
    if not activation.of_a_block:
        return what
    if activation.of_a_head:
        return head_words(scene, address.block, address.head) + " · " + what
    return scene.say("Block {block}", block=address.block + 1) + " · " + what


def headline(value: float, address: Address, provenance: Provenance) -> Markup:
    if address.activation.step == "softmax":
        return isolated(percent_text(value, 2) + "*" * provenance.starred)
    return decimal(value, digits_of(address), starred=provenance.starred and math.isfinite(value))
