"""Writes tests/reference/gpt2.json from Hugging Face transformers, which shares no code with us.

It needs `pip install torch transformers`. Blocks and heads count from 1.
"""

import json
from pathlib import Path
from typing import Any

import torch
import transformers

OUT = Path(__file__).parents[1] / "tests" / "reference" / "gpt2.json"
PROMPTS = {
    "openai-community/gpt2": [
        "Data visualization empowers users to",
        "تصوير البيانات يمكّن المستخدمين من",
        "List: apple tiger cloud violin spoon river apple tiger cloud violin spoon",
        "واحد اثنان ثلاثة واحد اثنان",
        "When Mary and John went to the store, John gave a drink to",
        "I think the keys to the old cabinet are",
        "Hi",
        "The capital of France is the city of",
    ],
    "distilbert/distilgpt2": ["Data visualization empowers users to"],
}
HEADS = [(1, 1), (5, 12), (6, 6), (12, 9)]
TOP_P = [(0.8, 0.5), (1, 0.9), (2, 0.9)]


def rounded(values: Any, digits: int) -> list[float]:
    return [round(value, digits) for value in values.tolist()]


def kept_by_top_p(logits: Any, temperature: float, p: float) -> int:
    warp = transformers.TopPLogitsWarper(p)
    return int(warp(None, logits[None].double() / temperature).isfinite().sum())


def describe(model: Any, tokenizer: Any, text: str) -> dict[str, Any]:
    ids = tokenizer(text, return_tensors="pt").input_ids
    out = model(ids, output_attentions=True, output_hidden_states=True)
    logits, body = out.logits[0], model.transformer
    top = logits[-1].topk(10)
    # The last hidden state has already been through the final LayerNorm.
    streams = [body.ln_f(hidden) for hidden in out.hidden_states[1:-1]] + [out.hidden_states[-1]]
    first = body.h[0]
    q, k, _ = first.attn.c_attn(first.ln_1(out.hidden_states[0]))[0].chunk(3, dim=-1)
    products = q[:, : first.attn.head_dim] @ k[:, : first.attn.head_dim].T
    return {
        "text": text,
        "ids": ids[0].tolist(),
        "top_ids": top.indices.tolist(),
        "top_logits": rounded(top.values, 4),
        "top5_at_t0.8_k5": rounded((top.values[:5] / 0.8).softmax(0), 5),
        "kept_by_top_p": [
            {"t": t, "p": p, "kept": kept_by_top_p(logits[-1], t, p)} for t, p in TOP_P
        ],
        "best_id_at_each_position": logits.argmax(-1).tolist(),
        "logit_lens_best_id_after_each_block": [
            int(model.lm_head(stream[0, -1]).argmax()) for stream in streams
        ],
        "block1_head1_dot_product_range": rounded(torch.stack(products.aminmax()), 4),
        "last_attention_row": {
            f"block{block}_head{head}": rounded(out.attentions[block - 1][0, head - 1, -1], 5)
            for block, head in HEADS
            if block <= len(body.h)
        },
    }


def runs_of(name: str) -> str:
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.AutoModelForCausalLM.from_pretrained(name, attn_implementation="eager")
    with torch.no_grad():
        runs = [describe(model.eval(), tokenizer, text) for text in PROMPTS[name]]
    return "[\n  " + ",\n  ".join(json.dumps(run, ensure_ascii=False) for run in runs) + "\n ]"


if __name__ == "__main__":
    gpt2, distilled = map(runs_of, PROMPTS)
    source = json.dumps(f"float32, transformers {transformers.__version__}")
    text = f'{{\n "source": {source},\n "runs": {gpt2},\n "distilgpt2_runs": {distilled}\n}}\n'
    OUT.write_text(text, "utf-8")
