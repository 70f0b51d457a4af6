"""Tokens as tiles, grouped in words and laid out in their own text's direction."""

from collections.abc import Iterable, Sequence

from htpy import Element, Node, div, span
from markupsafe import Markup, escape

from tpath_browser.ui.labels import Label, text_direction
from tpath_browser.ui.numbers import decimal, whole
from tpath_browser.ui.scene import Scene

SHOWN_BYTES = 18


def direction(labels: Iterable[Label]) -> str:
    letters = (
        text for label in labels for kind, text in label.segments if kind in ("text", "owner")
    )
    return text_direction("".join(letters))


def face(label: Label, token: int | None = None, piece: bytes = b"", star: bool = False) -> Markup:
    """A token's text, and under it whichever of its id and its bytes are given."""
    shown = piece[:SHOWN_BYTES].hex(" ").upper() + " …" * (len(piece) > SHOWN_BYTES)
    said = all(kind in ("bytes", "owner") for kind, _ in label.segments)
    under = "" if token is None else f'<span class="id" dir="ltr">{token}{"*" * star}</span> '
    under += f'<span class="hex" dir="ltr">{shown}</span>' if piece and not said else ""
    return Markup(f'<span class="text">{escape(label)}</span> {under}')


def tile(content: Node, *, marked: bool = False) -> Markup:
    return Markup(f'<span class="tile{" marked" * marked}">{escape(content)}</span>')


def tile_row(labels: Sequence[Label], tiles: Iterable[Node]) -> Element:
    return div(".tiles", dir=direction(labels))[list(tiles)]


def token_count(scene: Scene, tokens: int) -> Markup:
    return scene.count("{n} token", "{n} tokens", tokens)


def word_group(
    scene: Scene, labels: Sequence[Label], tiles: Iterable[object], tokens: int
) -> Markup:
    return Markup(
        f'<span class="tiles" dir="{direction(labels)}">{"".join(map(escape, tiles))}</span> '
        f'<span class="count" dir="auto">{token_count(scene, tokens)}</span>'
    )


def tally(scene: Scene, pieces: Sequence[bytes]) -> Element:
    """How long a text is in each of the units that a student might count it in."""
    data = b"".join(pieces)
    text = data.decode(errors="ignore")
    words = len(text.split())
    figures = (
        (scene.say("Characters"), whole(len(text))),
        (scene.say("Bytes"), whole(len(data))),
        (scene.say("Words"), whole(words)),
        (scene.say("Tokens"), whole(len(pieces))),
        (scene.say("Tokens per word"), decimal(len(pieces) / words, 1) if words else "–"),
    )
    return readings(*figures)


def readings(*figures: tuple[Node, Node]) -> Element:
    return div(".readings")[
        [span[span(".muted")[name], " ", span(".reading")[value]] for name, value in figures]
    ]
