"""The selected token's vectors and numbers, each with its address."""

from htpy import Element, Node, b, div, span

from tpath_browser.model.activations import OF_A_HEAD, OF_THE_MODEL, Address
from tpath_browser.model.weights import Floats
from tpath_browser.ui.numbers import decimal, isolated
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.figures import selectable, strip
from tpath_browser.ui.widgets.tables import operation


def address(scene: Scene, name: str, index: int = 0, token: int | None = None) -> Address:
    """A number of the selected token, block and head."""
    block = 0 if name in OF_THE_MODEL else scene.block_index
    head = scene.head_index if name in OF_A_HEAD else 0
    return Address(name, scene.position if token is None else token, index, block, head)


def values_of(scene: Scene, name: str, token: int | None = None) -> Floats:
    """One token's vector in the selected block, worked out for that token alone."""
    at = scene.position if token is None else token
    rows: Floats = getattr(scene.block if name == "z" else scene.block.rows(at, at + 1), name)
    if name in OF_A_HEAD:
        rows = rows[scene.head_index]
    vector: Floats = rows[at if name == "z" else 0]
    return vector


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
