"""A generated checkpoint that is unlike GPT-2 in every size, with an Arabic vocabulary."""

import json

import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers

from tpath_browser.site.checkpoint import read_config, tensor_shapes

CORPUS = [
    "تصوير البيانات يمكّن المستخدمين من فهم الأرقام",
    "واحد اثنان ثلاثة واحد اثنان ثلاثة",
    "ذهب الطالب إلى المكتبة وقرأ الكتاب ثم عاد إلى البيت",
    "اللغة العربية لغة جميلة والطلاب يتعلمون البرمجة في الجامعة",
]


def write_tiny_model(folder, **settings):
    folder.mkdir(parents=True, exist_ok=True)
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        vocab_size=380,
        special_tokens=["<|endoftext|>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator(CORPUS, trainer)
    tokenizer.save(str(folder / "tokenizer.json"))

    sizes = {"n_layer": 3, "n_head": 5, "n_embd": 40, "n_inner": 72, "n_positions": 300}
    config = {"model_type": "gpt2", "vocab_size": tokenizer.get_vocab_size(), **sizes}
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
