"""What the tokenizer changed in a text before it cut it."""

from htpy import Node, div, li, span, ul
from markupsafe import Markup

from tpath_browser.model.normalizer import respellings
from tpath_browser.ui.labels import candidate_label
from tpath_browser.ui.numbers import isolated
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.tables import remark
from tpath_browser.ui.widgets.tiles import tile

SHOWN = 8


def respelling(scene: Scene, text: str) -> Node:
    rules = scene.model.tokenizer.rules
    changes = [
        li[_character(old), " ", _outcome(scene, new)]
        for old, new in respellings(text, rules).items()
    ]
    if not changes:
        return None
    words = scene.say("Before cutting, the tokenizer gave the text its plain spelling:")
    return div(".respelling")[remark(words), ul[changes[:SHOWN], len(changes) > SHOWN and li["…"]]]


def _character(character: str) -> Node:
    """Its number tells it from the letter that it looks like."""
    shown = tile(candidate_label(b"", character.encode()))
    return [shown, " ", span(".muted.small")[isolated(f"U+{ord(character):04X}")]]


def _outcome(scene: Scene, new: str) -> Markup:
    if not new:
        return scene.say("was dropped")
    return scene.say("became {text}", text=tile(candidate_label(b"", new.encode())))
