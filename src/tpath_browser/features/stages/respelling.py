"""What a tokenizer changed in a text before it cut it, and the look-alikes that it did not."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from urllib.parse import unquote

from htpy import Node, button, div, li, p, span, ul
from markupsafe import Markup

from tpath_browser.model.normalizer import INVISIBLE, respellings
from tpath_browser.ui.labels import candidate_label
from tpath_browser.ui.numbers import isolated
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.tables import remark
from tpath_browser.ui.widgets.tiles import tile, token_count

SHOWN = 8
PLAIN = (("NFKC",), ("replace", f"[{INVISIBLE}]", ""))
PLAIN_ARABIC = (("replace", "\u06cc", "\u064a"), ("replace", "\u06a9", "\u0643"))
NOT_ARABIC = re.compile("[پچژگٹڈڑںھہے]")  # a text with these has its own yeh and kaf by right
ENCODED = re.compile(r"(?=.*%)(?:[\w.~,+-]|%[0-9A-Fa-f]{2})+", re.ASCII)


def respelling(scene: Scene, text: str) -> Node:
    rules = scene.model.tokenizer.rules
    changes = [
        [_character(old), " ", _outcome(scene, new)]
        for old, new in respellings(text, rules).items()
    ]
    words = scene.say("Before cutting, the tokenizer gave the text its plain spelling:")
    return bool(changes) and _listed(remark(words), changes)


def _plain_spellings(text: str) -> dict[str, str]:
    """A square or a fraction looks like no other character, and means something else."""
    rules = (*PLAIN, *(() if NOT_ARABIC.search(text) else PLAIN_ARABIC))
    return {
        old: new
        for old, new in respellings(text, rules).items()
        if not unicodedata.decomposition(old).startswith(("<super>", "<sub>", "<fraction>"))
    }


def look_alikes(scene: Scene, text: str, control: Callable[[str], dict[str, str]]) -> Node:
    """Offers the plain spelling, if that takes fewer tokens. `control` gives its button's job."""
    spellings = _plain_spellings(text)
    encoded = ENCODED.fullmatch(text) and "\ufffd" not in unquote(text)
    plain = unquote(text) if encoded else text.translate(str.maketrans(spellings))
    if plain == text or not plain.strip():
        return None
    typed, fewer = map(scene.model.tokenizer.encode, (text, plain))
    if len(fewer) >= len(typed):
        return None
    if encoded:
        reason: Node = p[scene.say("This text is still in the % codes of a link.")]
    else:
        words = scene.say("To the model, these characters are not the ones that they look like:")
        reason = _listed(p[words], [_character(old) for old in spellings])
    use = scene.say(
        "Use the plain spelling ({plain} in place of {typed})",
        plain=token_count(scene, len(fewer)),
        typed=len(typed),
    )
    return div(".offer.look-alikes")[reason, button(".button", control(plain))[use]]


def _listed(title: Node, items: Sequence[Node]) -> Node:
    shown = [li[item] for item in items[:SHOWN]]
    return div(".respelling")[title, ul[shown, len(items) > SHOWN and li["…"]]]


def _character(character: str) -> Node:
    """Its number tells it from the letter that it looks like."""
    shown = tile(candidate_label(b"", character.encode()))
    return [shown, " ", span(".muted.small")[isolated(f"U+{ord(character):04X}")]]


def _outcome(scene: Scene, new: str) -> Markup:
    if not new:
        return scene.say("was dropped")
    return scene.say("became {text}", text=tile(candidate_label(b"", new.encode())))
