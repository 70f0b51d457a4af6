"""The stage views as the lesson shows them, under the selections that they follow."""

from htpy import Node

from tpath_browser.features.lesson.selection import selection
from tpath_browser.ui.panels import draw_panel
from tpath_browser.ui.scene import Scene


def _following(scene: Scene, stage: str, *keys: str) -> Node:
    return [bool(keys) and selection(scene, *keys), draw_panel(scene, f"stages.{stage}.view")]


def tokens(scene: Scene) -> Node:
    return _following(scene, "tokens")


def embedding(scene: Scene) -> Node:
    return _following(scene, "embedding", "token")


def qkv(scene: Scene) -> Node:
    return _following(scene, "qkv", "token", "block", "head")


def attention(scene: Scene) -> Node:
    return _following(scene, "attention", "token", "block", "head")


def mlp(scene: Scene) -> Node:
    return _following(scene, "mlp", "token", "block")


def output(scene: Scene) -> Node:
    return _following(scene, "output", "token", "sampling")
