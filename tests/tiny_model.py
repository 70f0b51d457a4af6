"""A generated checkpoint that is unlike GPT-2 in every size, with an Arabic vocabulary."""

import json

import numpy as np
from safetensors.numpy import save_file

from tpath_browser.build.models.checkpoint import read_config, tensor_shapes
from tpath_browser.build.models.vocabulary import BYTE_OF

CORPUS = [
    "تصوير البيانات يمكّن المستخدمين من فهم الأرقام",
    "واحد اثنان ثلاثة واحد اثنان ثلاثة",
    "ذهب الطالب إلى المكتبة وقرأ الكتاب ثم عاد إلى البيت",
    "اللغة العربية لغة جميلة والطلاب يتعلمون البرمجة في الجامعة",
]


def arabic_vocabulary():
    """Every byte, then the corpus's letters, then each of its words grown a letter at a time."""
    spelling = {byte: character for character, byte in BYTE_OF.items()}
    text = " ".join(CORPUS)
    letters = {letter: "".join(spelling[b] for b in letter.encode()) for letter in text}
    merges = [tuple(spelt) for spelt in letters.values() if len(spelt) == 2]
    for word in text.split():
        parts = [letters[letter] for letter in " " + word]
        merges += [("".join(parts[:at]), parts[at]) for at in range(1, len(parts))]
    merges = list(dict.fromkeys(merges))
    pieces = ["<|endoftext|>", *sorted(BYTE_OF), *map("".join, merges)]
    return {piece: token for token, piece in enumerate(pieces)}, merges


VOCABULARY = len(arabic_vocabulary()[0])
BYTE_LEVEL = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True}


def write_tiny_tokenizer(folder, settings=None, **changes):
    """`settings` go in tokenizer_config.json, and `changes` in tokenizer.json."""
    ids, merges = arabic_vocabulary()
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": None,
        "pre_tokenizer": BYTE_LEVEL,
        "decoder": BYTE_LEVEL,
        "model": {"type": "BPE", "vocab": ids, "merges": merges},
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer | changes))
    if settings:
        (folder / "tokenizer_config.json").write_text(json.dumps(settings))
    return folder


def write_tiny_model(folder, **settings):
    folder.mkdir(parents=True, exist_ok=True)
    write_tiny_tokenizer(folder)
    sizes = {"n_layer": 3, "n_head": 5, "n_embd": 40, "n_inner": 72, "n_positions": 300}
    config = {"model_type": "gpt2", "vocab_size": VOCABULARY, **sizes}
    (folder / "config.json").write_text(json.dumps(config))
    generator = np.random.default_rng(0)
    tensors = {
        f"transformer.{name}": generator.normal(
            1 if "ln_" in name and name.endswith("weight") else 0, 0.25, shape
        ).astype(np.float32)
        for name, shape in tensor_shapes(read_config(folder, "tiny")).items()
    }
    save_file(tensors, folder / "model.safetensors", metadata={"format": "pt"})
    (folder / "config.json").write_text(json.dumps(config | settings))
    return folder
