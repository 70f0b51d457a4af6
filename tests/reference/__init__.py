"""Values from Hugging Face transformers. The scripts named reference_* make them."""

import json
from pathlib import Path

GPT2 = json.loads((Path(__file__).parent / "gpt2.json").read_text("utf-8"))
RUNS = GPT2["runs"]


def run_of(start):
    return next(run for run in RUNS if run["text"].startswith(start))
