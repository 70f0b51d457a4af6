"""What the model could do at one step: its losses, its guesses and a sample of its writing."""

from collections.abc import Sequence
from typing import Any

import torch
from tokenizers import Tokenizer

from tpath_browser.build.training.batches import Stream
from tpath_browser.build.training.corpus import Parts
from tpath_browser.build.training.learner import Learner
from tpath_browser.build.training.recipe import POSITIONS

TEST_ROWS = 48
SAMPLE_TOKENS, SAMPLE_TEMPERATURE = 24, 0.8


class Examiner:
    def __init__(self, tokenizer: Tokenizer, held_out: Parts, prompts: Sequence[str]) -> None:
        self._tokenizer = tokenizer
        self._rows = {}
        for part, lines in held_out.items():
            stream = Stream(tokenizer, lines[:2000], seed=0)
            count = min(TEST_ROWS, stream.tokens // POSITIONS + 1)
            self._rows[part] = torch.stack([stream.row(number) for number in range(count)])
        first = next(iter(held_out.values()))
        openings = [tokenizer.decode(tokenizer.encode(line).ids[:4]).strip() for line in first[:3]]
        self._prompts = [prompt for prompt in prompts or openings if tokenizer.encode(prompt).ids]

    def examine(self, learner: Learner) -> dict[str, Any]:
        return {
            "held_out_loss": {
                part or ".": round(learner.loss(rows), 4) for part, rows in self._rows.items()
            },
            "prompts": [self._answer(learner, prompt) for prompt in self._prompts],
        }

    def _answer(self, learner: Learner, prompt: str) -> dict[str, Any]:
        ids = self._tokenizer.encode(prompt).ids
        best = learner.next_logits(ids).softmax(-1).topk(5)
        dice = torch.Generator().manual_seed(0)  # the same at every step: only the model differs
        written: list[int] = []
        while len(written) < SAMPLE_TOKENS and learner.end not in written:
            chances = (learner.next_logits(ids + written) / SAMPLE_TEMPERATURE).softmax(-1)
            written.append(int(torch.multinomial(chances, 1, generator=dice)))
        guesses = zip(best.indices.tolist(), best.values.tolist(), strict=True)
        return {
            "text": prompt,
            "guesses": [[token, round(probability, 5)] for token, probability in guesses],
            "sample": written,
        }

    def sample_text(self, moment: dict[str, Any]) -> str:
        """The first prompt with what the model wrote after it, fit for a terminal."""
        text = "".join(
            answer["text"] + self._tokenizer.decode(answer["sample"])
            for answer in moment["prompts"][:1]
        )
        return "".join(c for c in text if c.isprintable() and c != "\ufffd")
