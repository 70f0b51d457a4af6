"""Learns a byte-level BPE whose tokens never end in the middle of a common letter."""

import json
from collections import Counter
from collections.abc import Sequence

from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, trainers

from tpath_browser.build.models.vocabulary import BYTE_OF, SPLIT
from tpath_browser.model.normalizer import INVISIBLE

END = "<|endoftext|>"
SPELLING = {byte: character for character, byte in BYTE_OF.items()}

# Arabic's vowel marks, also as presentation forms, and the tatweel that only stretches a word.
MARKS = "\u0610-\u061a\u0640\u064b-\u0652\u0656-\u065f\u0670\u06d6-\u06ed\ufc5e-\ufc63\ufe70-\ufe7f"
JOINERS = "\u200c\u200d"  # invisible too, but part of the spelling of Persian and other languages
LOOK_ALIKES = ("يی", "كک", "اٱ")  # the text's commonest stands for the rest: Urdu keeps its own


def make_normalizer(lines: Sequence[str]) -> normalizers.Normalizer:
    """Gives one spelling to all the ways of typing a sentence."""
    counts = Counter("".join(lines[:: len(lines) // 5000 + 1]))
    stray = "".join(joiner for joiner in JOINERS if counts[joiner] < counts.total() / 2000)
    drop = normalizers.Replace(Regex(f"[{MARKS}{INVISIBLE}{stray}]"), "")
    usual = {letters: max(letters, key=lambda letter: counts[letter]) for letters in LOOK_ALIKES}
    usual |= {chr(0x660 + digit) + chr(0x6F0 + digit): str(digit) for digit in range(10)}
    # NFKD takes ئ apart, and NFC can only make it again from the Arabic yeh.
    hamza_on_yeh = [normalizers.Replace(Regex("ی\u0654"), "ئ")] if "ی" in usual.values() else []
    return normalizers.Sequence(
        [
            drop,
            normalizers.NFKD(),
            drop,  # a ligature may have held marks
            *(normalizers.Replace(Regex(f"[{group}]"), one) for group, one in usual.items()),
            *hamza_on_yeh,
            normalizers.NFC(),
            normalizers.Replace(Regex("[ \t\n\r]+"), " "),
            normalizers.Strip(),
            normalizers.Prepend(" "),  # a first word is then the same token as elsewhere
        ]
    )


def learn_tokenizer(
    normalised: Sequence[str], normalizer: normalizers.Normalizer, size: int
) -> Tokenizer:
    """The first merges build letters from bytes. The rest were learned on whole letters."""
    letters = Tokenizer(models.BPE())
    letters.pre_tokenizer = pre_tokenizers.Split(Regex(SPLIT), "isolated")
    trainer = trainers.BpeTrainer(
        vocab_size=size, min_frequency=4, limit_alphabet=size // 4, show_progress=False
    )
    letters.train_from_iterator(normalised, trainer)
    learned = json.loads(letters.to_str())["model"]
    alphabet = [token.encode() for token in learned["vocab"] if len(token) == 1]
    pairs = [(letter[:n], letter[n : n + 1]) for letter in alphabet for n in range(1, len(letter))]
    pairs += [(left.encode(), right.encode()) for left, right in learned["merges"]]

    ids = {SPELLING[byte]: byte for byte in range(256)}
    merges = []
    for left, right in dict.fromkeys(pairs):
        if len(ids) < size - 1:
            merges.append((_spelt(left), _spelt(right)))
            ids.setdefault(_spelt(left + right), len(ids))
    tokenizer = Tokenizer(models.BPE(ids, merges))
    tokenizer.normalizer = normalizer
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.add_special_tokens([END])
    return tokenizer


def _spelt(piece: bytes) -> str:
    return "".join(SPELLING[byte] for byte in piece)
