"""Values from libraries that share no code with us. Each file names its source.

The scripts named reference_* make gpt2.json and switches.json.
"""

import json
from pathlib import Path


def read(name):
    return json.loads(Path(__file__).with_name(f"{name}.json").read_text("utf-8"))


GPT2 = read("gpt2")
RUNS = GPT2["runs"]


def run_of(start):
    return next(run for run in RUNS if run["text"].startswith(start))
