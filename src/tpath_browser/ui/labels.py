"""Tokens as a student can read them: joined letters, named spaces, and bytes for half a letter."""

import codecs
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from markupsafe import Markup, escape

from tpath_browser.model.tokenizer import END_OF_TEXT

JOINER = "\u200d"
DOTTED_CIRCLE = "◌"
END_SIGN = "∎"
VISIBLE_NAMES = {
    " ": "␣",
    "\n": "↵",
    "\t": "⇥",
    "\r": "CR",
    "\xa0": "NBSP",
    "\ufeff": "BOM",
    "\u200b": "ZWSP",
    "\u200c": "ZWNJ",
    "\u200d": "ZWJ",
    "\u200e": "LRM",
    "\u200f": "RLM",
    "\u202a": "LRE",
    "\u202b": "RLE",
    "\u202c": "PDF",
    "\u202d": "LRO",
    "\u202e": "RLO",
    "\u061c": "ALM",
    "\ufe0f": "VS16",
    "\ufffd": "U+FFFD",
}
# The first byte or two of a letter of Thai, Japanese or Chinese, which put no space between words.
UNSPACED = re.compile(rb"\xe0[\xb8\xb9]|[\xe3-\xe9]")
NEVER_JOINS_THE_NEXT = "ءآأؤإاةدذرزوٱژڈڑۀے"


class Segment(NamedTuple):
    kind: str  # "text", "space", "name", "bytes", or "owner": the character that the bytes are of
    text: str


@dataclass(frozen=True)
class Label:
    """It is markup wherever it is put. `text` is for attributes, options and screen readers."""

    segments: tuple[Segment, ...]
    rtl: bool

    @cached_property
    def text(self) -> str:
        forms = {"bytes": "‹{}›", "owner": "({})", "name": "[{}]"}
        parts = (forms.get(kind, "{}").format(text) for kind, text in self.segments)
        return "".join(parts).replace(JOINER, "")

    @property
    def has_bytes(self) -> bool:
        return any(kind == "bytes" for kind, _ in self.segments)

    def __html__(self) -> Markup:
        inner = "".join(
            escape(text) if kind == "text" else f'<span class="{kind}">{escape(text)}</span>'
            for kind, text in self.segments
        )
        return Markup(
            f'<bdi class="piece" translate="no" dir="{"rtl" if self.rtl else "ltr"}">{inner}</bdi>'
        )


def _is_stray_byte(character: str) -> bool:
    return "\udc80" <= character <= "\udcff"


def _is_mark(character: str) -> bool:
    return unicodedata.category(character) == "Mn"


def _is_arabic_letter(character: str) -> bool:
    return "\u0621" <= character <= "\u06d3" and character.isalpha()


def _joined(text: str, boundary: int) -> bool:
    """Whether Arabic script joins the letters on the two sides of this place in the text."""
    before = next(
        (c for c in reversed(text[max(0, boundary - 4) : boundary]) if not _is_mark(c)), ""
    )
    after = next((c for c in text[boundary : boundary + 4] if not _is_mark(c)), "")
    joinable = before not in NEVER_JOINS_THE_NEXT and after != "ء"
    return joinable and _is_arabic_letter(before) and _is_arabic_letter(after)


def _whole_character(character: str) -> Segment:
    if character in " \n\t":
        return Segment("space", VISIBLE_NAMES[character])
    if character in VISIBLE_NAMES or unicodedata.category(character)[0] in "CZ":
        return Segment("name", VISIBLE_NAMES.get(character, f"U+{ord(character):04X}"))
    return Segment("text", character)


def _seated(text: str) -> str:
    """A vowel mark with no letter under it gets a circle to sit on."""
    return DOTTED_CIRCLE + text if _is_mark(text[0]) else text


def _label(text: str, parts: Sequence[tuple[int, bytes]]) -> Label:
    """`parts` are the token's bytes, with the index in `text` of the character that each is of."""
    pieces: list[Segment] = []
    for index, data in parts:
        character = text[index]
        if not _is_stray_byte(character) and data == character.encode():
            before = JOINER if _joined(text, index) and _opens(pieces, character) else ""
            whole = _whole_character(character)
            pieces.append(whole._replace(text=before + whole.text))
            continue
        pieces.append(Segment("bytes", data.hex(" ").upper()))
        if not _is_stray_byte(character):
            pieces.append(Segment("owner", _seated(_whole_character(character).text)))
    segments = []
    for kind, group in groupby(pieces, key=lambda segment: segment.kind):
        joined = (" " if kind in ("bytes", "name") else "").join(part.text for part in group)
        segments.append(Segment(kind, _seated(joined)))
    if segments and segments[-1].kind == "text" and _joined(text, parts[-1][0] + 1):
        segments[-1] = Segment("text", segments[-1].text + JOINER)
    return Label(tuple(segments), _reads_right_to_left(text[index] for index, _ in parts))


@lru_cache(maxsize=1024)
def _ascii_label(piece: bytes) -> Label:
    """No neighbour changes it."""
    return _label(piece.decode(), [(at, bytes([byte])) for at, byte in enumerate(piece)])


def _opens(pieces: Sequence[Segment], character: str) -> bool:
    return not _is_mark(character) and (not pieces or pieces[-1].kind != "text")


def _reads_right_to_left(characters: Iterable[str]) -> bool:
    for character in characters:
        if "\udcd8" <= character <= "\udcdb":  # the first byte of an Arabic letter
            return True
        direction = unicodedata.bidirectional(character)
        if character.isalpha() and direction in ("L", "R", "AL"):
            return direction != "L"
    return False


def labels_of(pieces: tuple[bytes, ...]) -> tuple[Label, ...]:
    """A label for each of a row of tokens, in the light of its neighbours."""
    pieces = tuple(END_SIGN.encode() if piece == END_OF_TEXT else piece for piece in pieces)
    data = b"".join(pieces)
    text = data.decode(errors="surrogateescape")  # a stray byte stays one, and never becomes U+FFFD
    owners = [i for i, c in enumerate(text) for _ in c.encode(errors="surrogateescape")]
    labels = []
    for start, stop in pairwise(accumulate(map(len, pieces), initial=0)):
        if (piece := data[start:stop]).isascii():
            labels.append(_ascii_label(piece))
            continue
        offsets = groupby(range(start, stop), key=owners.__getitem__)
        parts = [(index, bytes(data[at] for at in group)) for index, group in offsets]
        labels.append(_label(text, parts))
    return tuple(labels)


token_labels = lru_cache(maxsize=32)(labels_of)  # for the prompt, which many panels show


@lru_cache(maxsize=512)
def candidate_label(before: bytes, piece: bytes) -> Label:
    """A token's label, given the bytes that precede it."""
    return labels_of((before[-8:], piece))[1]


def told_apart(labels: Sequence[Label], index: int) -> Markup:
    """A label that stands more than once in its row carries its place there."""
    label = labels[index]
    if labels.count(label) == 1:
        return escape(label)
    return Markup('<bdi class="repeat">{}<sub>{}</sub></bdi>').format(label, index + 1)


def spelled_out(text: str) -> str:
    """Text in which nothing is invisible, and nothing can turn the words around it."""
    segments = (_whole_character(character) for character in text)
    return "".join(f"[{text}]" if kind == "name" else text for kind, text in segments)


def word_count(pieces: Sequence[bytes]) -> int:
    return len(b"".join(pieces).decode(errors="ignore").split())


def word_spans(pieces: Sequence[bytes]) -> list[range]:
    """The positions of each word's tokens. A space belongs to the word after it."""
    starts = [
        position
        for position, (before, piece) in enumerate(pairwise(pieces), start=1)
        if (piece[:1].isspace() and before.strip(b" "))
        or before.endswith(b"\n")
        or END_OF_TEXT in (before, piece)
        or (UNSPACED.match(piece) and before.strip(b" "))
    ]
    return [range(*ends) for ends in pairwise([0, *starts, len(pieces)])] if pieces else []


def text_direction(text: str, otherwise: str = "ltr") -> str:
    """That of most of its letters."""
    directions = [unicodedata.bidirectional(letter) for letter in text[:500] if letter.isalpha()]
    if not directions:
        return otherwise
    return "ltr" if 2 * directions.count("L") > len(directions) else "rtl"


def running_text(pieces: Sequence[bytes]) -> list[str]:
    """Each token's share of an ordinary text. A letter goes with the token that completes it."""
    decoder, texts = codecs.getincrementaldecoder("utf-8")("surrogateescape"), []
    for at, piece in enumerate(pieces, start=1):
        shown = f" {END_SIGN}".encode() if piece == END_OF_TEXT else piece
        texts.append("".join(map(_readable, decoder.decode(shown, final=at == len(pieces)))))
    return texts


def _readable(character: str) -> str:
    if _is_stray_byte(character) or character == "\ufffd":
        return DOTTED_CIRCLE
    return character if character.isprintable() else spelled_out(character)
