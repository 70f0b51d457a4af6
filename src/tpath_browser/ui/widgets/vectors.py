"""The selected token's vectors and numbers, each with its address."""

from htpy import Element, Node, b, div, span

from tpath_browser.model.activations import ACTIVATIONS, Address
from tpath_browser.model.weights import Floats
from tpath_browser.ui.numbers import decimal, isolated
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.figures import selectable, strip
from tpath_browser.ui.widgets.tables import operation


def address(scene: Scene, name: str, index: int = 0, token: int | None = None) -> Address:
    """A number of the selected token, block and head."""
    at = scene.position if token is None else token
    return Address(name, at, index, scene.block_index, scene.head_index).named(name)


def values_of(scene: Scene, name: str, token: int | None = None) -> Floats:
    """One token's vector in the selected block, worked out for that token alone if it can be."""
    at = scene.position if token is None else token
    if ACTIVATIONS[name].of_a_head:
        return scene.block.head(scene.head_index)[name][at]
    return scene.block.rows(at, at + 1)[name][0]


def vector(scene: Scene, name: str, title: Node) -> Element:
    values = values_of(scene, name)
    caption = titled(title, len(values), starred=scene.run.values.starred)
    return div(".vector", data_vector=name)[strip(scene, values, caption, address(scene, name))]


def normalised(scene: Scene, before: str, after: str) -> Node:
    values, starred = values_of(scene, before), scene.run.values.starred
    words = scene.say(
        "LayerNorm takes away the mean ({mean}), divides by the spread ({spread}), "
        "then applies a learned gain and bias.",
        mean=decimal(float(values.mean()), starred=starred),
        spread=decimal(float(values.std()), starred=starred),
    )
    return [operation("↓", words), vector(scene, after, scene.say("After LayerNorm"))]


def titled(title: Node, length: int, *, starred: bool) -> Node:
    return [title, "*" * starred, " ", span(".muted")[isolated(f"[{length:,}]")]]


def traced_value(scene: Scene, where: Address, value: float, digits: int = 2) -> Element:
    return selectable(where, decimal(value, digits, starred=scene.run.values.starred))


def selected_token(scene: Scene) -> Element:
    return b[scene.labels[scene.position]]
