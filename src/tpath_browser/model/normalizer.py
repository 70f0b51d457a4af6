"""What a tokenizer does to a text before it cuts it, so that one word has one spelling."""

import re
import unicodedata
from collections.abc import Sequence

WHITE_SPACE = "\t\n\v\f\r\x85\u2028\u2029 \xa0\u1680\u202f\u205f\u3000" + "".join(
    map(chr, range(0x2000, 0x200B))
)
INVISIBLE = "\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff"  # for a […] class

Rule = Sequence[str]  # its kind, then what that takes


def normalised(text: str, rules: Sequence[Rule]) -> str:
    for rule in rules:
        match rule:
            case ["NFC" | "NFD" | "NFKC" | "NFKD" as form]:
                text = unicodedata.normalize(form, text)
            case ["replace", pattern, content]:
                text = content.join(re.split(pattern, text))
            case ["strip_left"]:
                text = text.lstrip(WHITE_SPACE)
            case ["strip_right"]:
                text = text.rstrip(WHITE_SPACE)
            case ["prepend", content]:
                text = text and content + text
            case ["first_space"]:
                text = text and " " + text.removeprefix(" ")
    return text


def respellings(text: str, rules: Sequence[Rule]) -> dict[str, str]:
    """Each character of the text that the rules change, and what it becomes."""
    before, _, after = normalised("|", rules).partition("|")  # what is added around any text

    def spelling(character: str) -> str:
        return normalised(f"|{character}|", rules).removeprefix(f"{before}|")[: -len(after) - 1]

    spellings = {character: spelling(character) for character in dict.fromkeys(text)}
    return {old: new for old, new in spellings.items() if old != new}
