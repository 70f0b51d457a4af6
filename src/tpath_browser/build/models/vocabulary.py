"""Reads a checkpoint's tokenizer files into the arrays that the page's tokenizer takes."""

import re
from pathlib import Path
from typing import Any

from tpath_browser.build.errors import BuildError
from tpath_browser.build.models.checkpoint import read_json
from tpath_browser.model.normalizer import Rule
from tpath_browser.model.tokenizer import tokenizer_arrays
from tpath_browser.model.weights import Arrays

# The files spell each byte as a printable character: itself, or else the next from U+0100 on.
_PRINTABLE = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
_OTHERS = [byte for byte in range(256) if byte not in _PRINTABLE]
BYTE_OF = {chr(b): b for b in _PRINTABLE} | {chr(256 + i): b for i, b in enumerate(_OTHERS)}

SPLIT = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"

# The patterns that mean the same to Python as to the library that wrote them.
CHARACTER_CLASS = re.compile(r"\[[^\[\]\\&]+\]\+?")
READ_AS_WRITTEN = ("PreTrainedTokenizerFast", "TokenizersBackend")

Tables = tuple[dict[str, int], list[list[str]]]  # each spelling's id; the merges by rank


def read_vocabulary(folder: Path, name: str, size: int) -> Arrays:
    has_settings = (folder / "tokenizer_config.json").exists()
    settings = read_json(folder / "tokenizer_config.json", name) if has_settings else {}
    _refuse(name, {"add_bos_token": settings.get("add_bos_token")})
    read = _from_one_file if (folder / "tokenizer.json").exists() else _from_two_files
    try:
        ids, merges = read(folder, name, size)
        rules = _rules(folder, name, settings)
        ranked = [(ids[left], ids[right], ids[left + right]) for left, right in merges]
    except (KeyError, ValueError) as error:
        raise BuildError(f"The tokenizer of {name} is malformed at {error}.") from error
    if not ids.keys() >= BYTE_OF.keys():
        raise BuildError(f"The tokenizer of {name} is not byte-level: some bytes have no token.")
    if max(ids.values()) >= size:
        raise BuildError(f"The tokenizer of {name} has more tokens than its vocab_size, {size}.")
    pieces = [f"<|unused {token}|>".encode() for token in range(size)]
    for spelling, token in ids.items():
        spelt = all(character in BYTE_OF for character in spelling)
        pieces[token] = bytes(BYTE_OF[c] for c in spelling) if spelt else spelling.encode()
    return tokenizer_arrays(pieces, ranked, rules)


def _rules(folder: Path, name: str, settings: dict[str, Any]) -> list[Rule]:
    """As transformers does: GPT-2's own class takes the first space from the settings alone."""
    data = (
        read_json(folder / "tokenizer.json", name) if (folder / "tokenizer.json").exists() else {}
    )
    as_written = settings.get("tokenizer_class") in READ_AS_WRITTEN
    _refuse(
        name,
        {
            "a normalizer that its tokenizer_class ignores": data.get("normalizer")
            and not as_written
        },
    )
    spacing = (data.get("pre_tokenizer") or {}) if as_written else settings
    first_space = [["first_space"]] * bool(spacing.get("add_prefix_space"))
    return [*_normalizer_rules(data.get("normalizer"), name), *first_space]


def _normalizer_rules(normalizer: dict[str, Any] | None, name: str) -> list[Rule]:
    match normalizer:
        case None:
            return []
        case {"type": "Sequence", "normalizers": steps}:
            return [rule for step in steps for rule in _normalizer_rules(step, name)]
        case {"type": "NFC" | "NFD" | "NFKC" | "NFKD" as form}:
            return [[form]]
        case {"type": "Replace", "pattern": {"String": text}} if text:
            return [["replace", re.escape(text), normalizer["content"]]]
        case {"type": "Replace", "pattern": {"Regex": regex}} if CHARACTER_CLASS.fullmatch(regex):
            return [["replace", regex, normalizer["content"]]]
        case {"type": "Strip"}:
            return [[side] for side in ("strip_left", "strip_right") if normalizer[side]]
        case {"type": "Prepend", "prepend": text}:
            return [["prepend", text]]
    raise BuildError(
        f"The tokenizer of {name} has a {normalizer['type']} normalizer that is unsupported."
    )


def _refuse(name: str, settings: dict[str, Any]) -> None:
    """Each of these, if set, makes other tokens than GPT-2's tokenizer would."""
    for key, value in settings.items():
        if value:
            raise BuildError(f"The tokenizer of {name} sets {key}, which is unsupported.")


def _from_one_file(folder: Path, name: str, size: int) -> Tables:
    data = read_json(folder / "tokenizer.json", name)
    model, splitter, added = data["model"], data["pre_tokenizer"] or {}, data["added_tokens"]
    _refuse(
        name,
        {
            "a model other than BPE": model.get("type", "BPE") != "BPE",
            "a pre_tokenizer other than GPT-2's": not _splits_like_gpt2(splitter, model),
            "use_regex = false": not splitter.get("use_regex", True),
            "added_tokens that are not special": any(not token["special"] for token in added),
            **{key: model.get(key) for key in ("ignore_merges", "end_of_word_suffix")},
        },
    )
    # No text gives a special token, so one that the model has no row for can be left out.
    special = {token["content"]: token["id"] for token in added}
    ids = {t: i for t, i in (model["vocab"] | special).items() if i < size or t not in special}
    return ids, [pair.split(" ") if isinstance(pair, str) else pair for pair in model["merges"]]


def _splits_like_gpt2(splitter: dict[str, Any], model: dict[str, Any]) -> bool:
    """Version 1 of the file names GPT-2's way; version 2 spells its pattern out."""
    if splitter.get("type") != "Split":
        return splitter.get("type") == "ByteLevel"
    pattern = splitter["pattern"].get("Regex")
    return bool(model.get("byte_level")) and pattern == {"pattern": SPLIT, "syntax": "fancy_regex"}


def _from_two_files(folder: Path, name: str, _size: int) -> Tables:
    if not (folder / "merges.txt").exists():
        raise BuildError(f"The model {name} has neither a tokenizer.json nor a merges.txt.")
    lines = (folder / "merges.txt").read_text("utf-8-sig").split("\n")
    merges = [line.split(" ") for line in lines if line and not line.startswith("#version")]
    return read_json(folder / "vocab.json", name), merges
