"""Switches parts of GPT-2 off in Hugging Face transformers, and writes down what it then predicts.

The tests hold our own forward pass against the result. To make it again:

    pip install torch transformers
    python scripts/reference_switches.py
"""

import json
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import torch
import transformers

MODEL = "openai-community/gpt2"
OUTPUT = Path(__file__).parents[1] / "tests" / "reference" / "switches.json"
CANDIDATES = 10
COURSE = "Data visualization empowers users to"
LIST = "List: apple tiger cloud violin spoon river apple tiger cloud violin spoon"
EXPERIMENTS = [  # the parts are spelled as in the page's links
    (LIST, ""),
    (LIST, "h6.2,h6.6,h7.10,h8.3,h8.11"),
    (LIST, "h5.12"),
    (COURSE, "m1"),
    (COURSE, "m12"),
    (COURSE, "b6"),
    (COURSE, "pos"),
    (COURSE, "pos,h1.1,h3.4,m3,b12"),
    ("واحد اثنان ثلاثة واحد اثنان", "h6.6,m9,b2"),
]


def switch_off(model: Any, part: str) -> Any:
    """Hook one part of the model. Gives the handle that takes the hook off again."""
    body = model.transformer
    if part == "pos":
        return body.wpe.register_forward_hook(lambda _module, _inputs, output: output * 0)
    block, *head = (int(number) - 1 for number in part[1:].split("."))
    layer = body.h[block]
    if part[0] == "m":
        return layer.mlp.register_forward_hook(lambda _module, _inputs, output: output * 0)
    if part[0] == "b":
        return layer.register_forward_hook(lambda _module, inputs, _output: inputs[0])
    keep = torch.ones(model.config.n_head, layer.attn.head_dim)
    keep[head] = 0
    return layer.attn.c_proj.register_forward_pre_hook(lambda _module, z: z[0] * keep.flatten())


def experiment(model: Any, tokenizer: Any, text: str, off: str) -> dict[str, Any]:
    ids = tokenizer(text, return_tensors="pt").input_ids
    with ExitStack() as hooks, torch.no_grad():
        for part in filter(None, off.split(",")):
            hooks.enter_context(switch_off(model, part))
        best = model(ids, use_cache=False).logits[0, -1].topk(CANDIDATES)
    logits = [round(logit, 4) for logit in best.values.tolist()]
    return {"text": text, "off": off, "top_ids": best.indices.tolist(), "top_logits": logits}


def main() -> None:
    model = transformers.GPT2LMHeadModel.from_pretrained(MODEL).eval()
    tokenizer = transformers.AutoTokenizer.from_pretrained(MODEL)
    reference = {
        "source": f"{MODEL}, float32, transformers {transformers.__version__}",
        "experiments": [experiment(model, tokenizer, *each) for each in EXPERIMENTS],
    }
    OUTPUT.write_text(json.dumps(reference, ensure_ascii=False, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
