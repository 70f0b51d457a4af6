"""A training run from its text to its folder, saved as it goes so that it can be taken up again."""

import hashlib
import io
import json
import os
import threading
import time
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save
from tokenizers import Tokenizer

from tpath_browser.build import ctrl_c
from tpath_browser.build.errors import BuildError
from tpath_browser.build.progress import console, showing
from tpath_browser.build.training.batches import Stream, next_batch
from tpath_browser.build.training.corpus import MAIN, Corpus, Parts, set_aside
from tpath_browser.build.training.history import Examiner
from tpath_browser.build.training.learner import Learner
from tpath_browser.build.training.recipe import (
    POSITIONS,
    ROWS,
    UNFINISHED,
    Budget,
    Recipe,
    as_options,
)
from tpath_browser.build.training.tokenizing import END, learn_tokenizer, make_normalizer

MOST_READINGS = 8  # of the main text; beyond them a model only learns it by heart
SAVE_SECONDS, REPORT_SECONDS = 60, 300


@dataclass
class Progress:
    dealt: dict[str, int]  # rows so far, by part
    step: int = 0
    seconds: float = 0.0
    losses: list[float] = field(default_factory=list)  # of each step's batch
    moments: list[dict[str, Any]] = field(default_factory=list)


def train(recipe: Recipe, text: Parts, budget: Budget, out: Path) -> None:
    with showing("Reading the text"):
        normalizer = make_normalizer(text[MAIN])
        corpus = set_aside(recipe, text, normalizer.normalize_str)
    fingerprint = _fingerprint(recipe, corpus)
    saved = _read_saved(out / UNFINISHED)
    if saved:
        _check_it_can_go_on(saved, fingerprint, as_options(recipe, budget), budget, out)
    with showing("Cutting it into tokens"):
        if saved:
            tokenizer = Tokenizer.from_str(saved["tokenizer"])
        else:
            lines = [line for part in corpus.training.values() for line in part]
            tokenizer = learn_tokenizer(lines, normalizer, recipe.vocabulary)
        run = Run(recipe, budget, corpus, tokenizer, out, fingerprint)
    if saved:
        run.learner.restore(saved["learner"])
        run.progress = Progress(**saved["progress"])
        console.print(f"Going on from step {run.progress.step:,}.")
    with ctrl_c.only_noted() as interrupted:
        run.spend(interrupted)
        run.write_model()


def _fingerprint(recipe: Recipe, corpus: Corpus) -> str:
    """Of all that must be the same to go on: not the budget, nor where the text lies."""
    settings = replace(recipe, text=Path(), held_out=None)
    return hashlib.sha256(repr((settings, corpus)).encode()).hexdigest()


def _read_saved(path: Path) -> dict[str, Any] | None:
    if not path.exists():
        return None
    data = io.BytesIO(path.read_bytes())
    try:
        saved = torch.load(data, map_location="cpu")
        Progress(**saved["progress"])
    except Exception as error:  # unpickling damaged bytes can raise almost anything
        raise BuildError(f"{path} is damaged: delete it to start again.") from error
    return saved


def _check_it_can_go_on(
    saved: dict[str, Any], fingerprint: str, options: str, budget: Budget, out: Path
) -> None:
    earlier = saved.get("options", "its own options")
    if saved["fingerprint"] != fingerprint:
        raise BuildError(
            f"{out} holds an unfinished run on another text or with other options: "
            f"choose another --out, or give that run's text and {earlier}"
        )
    # A forgotten --minutes would otherwise end a long run half-way, and for good.
    progress = Progress(**saved["progress"])
    if budget.spent(progress.step, progress.seconds) == 1 and options != earlier:
        raise BuildError(
            f"The run in {out} is at step {progress.step:,}, after {progress.seconds / 60:.1f} "
            f"minutes, so this budget is spent: give a larger one. It last had {earlier}"
        )


class Run:
    def __init__(
        self,
        recipe: Recipe,
        budget: Budget,
        corpus: Corpus,
        tokenizer: Tokenizer,
        out: Path,
        fingerprint: str,
    ) -> None:
        self.recipe, self.budget, self.tokenizer = recipe, budget, tokenizer
        self.out, self.fingerprint = out, fingerprint
        self.streams = {
            part: Stream(tokenizer, lines, recipe.seed) for part, lines in corpus.training.items()
        }
        self.examiner = Examiner(tokenizer, corpus.held_out, recipe.prompts)
        self.learner = Learner(recipe, tokenizer.get_vocab_size(), tokenizer.token_to_id(END))
        self.progress = Progress(dict.fromkeys(self.streams, 0))

    def spend(self, interrupted: threading.Event) -> None:
        """Trains to the end of the budget. An interruption lets the step finish, and saves."""
        enough = MOST_READINGS * self.streams[MAIN].tokens // (ROWS * POSITIONS) + 1
        budget = replace(self.budget, steps=min(self.budget.steps, enough))
        if enough < self.budget.steps:
            console.print(f"The text lasts for {enough:,} steps: {MOST_READINGS} readings of it.")
        console.print(
            f"Training {self.learner.model.num_parameters():,} weights on "
            f"{sum(stream.tokens for stream in self.streams.values()):,} tokens, on the "
            f"{self.learner.device.type.upper()}, for {budget.steps:,} steps or "
            f"{budget.minutes:g} minutes. Ctrl+C stops; the same command goes on."
        )
        try:
            self._take_steps(budget, interrupted)
        except torch.OutOfMemoryError as error:
            raise BuildError(
                "The GPU's memory is too small: lower --blocks, --width or --vocabulary."
            ) from error
        self._save()
        if budget.spent(self.progress.step, self.progress.seconds) < 1:
            raise BuildError(f"Stopped at step {self.progress.step:,}. The same command goes on.")

    def _take_steps(self, budget: Budget, interrupted: threading.Event) -> None:
        now = self.progress
        saved_at = reported_at = now.seconds
        if not now.moments:
            now.moments.append(self._report(budget))
        with console.status("") as status:
            while (spent := budget.spent(now.step, now.seconds)) < 1 and not interrupted.is_set():
                started = time.monotonic()
                rows = next_batch(self.streams, self.recipe.repeats, now.dealt, spent)
                now.losses.append(self.learner.learn(rows, now.step, spent))
                now.step += 1
                now.seconds += time.monotonic() - started
                status.update(self._standing(budget))
                if now.step.bit_count() == 1 or budget.spent(now.step, now.seconds) == 1:
                    now.moments.append(self._report(budget))
                    reported_at = now.seconds
                elif now.seconds - reported_at > REPORT_SECONDS:
                    self._report(budget)
                    reported_at = now.seconds
                if now.seconds - saved_at > SAVE_SECONDS:
                    self._save()
                    saved_at = now.seconds

    def _standing(self, budget: Budget) -> str:
        now = self.progress
        if not (spent := budget.spent(now.step, now.seconds)):
            return "Step 0"
        left = round(now.seconds * (1 - spent) / spent)
        return f"Step {now.step:,}, {spent:.0%} done, {left // 60} min {left % 60} s left"

    def _report(self, budget: Budget) -> dict[str, Any]:
        now = self.progress
        recent = now.losses[-(now.step // 32 + 1) :]
        moment = {
            "step": now.step,
            "tokens": now.step * ROWS * POSITIONS,
            "seconds": round(now.seconds, 1),
            "training_loss": round(sum(recent) / len(recent), 4) if recent else None,
            **self.examiner.examine(self.learner),
        }
        losses = ", ".join(
            f"{loss:.3f}" + ("" if part == "." else f" ({part})")
            for part, loss in moment["held_out_loss"].items()
        )
        console.print(f"{self._standing(budget)}. Held-out loss {losses}")
        console.print(f"    {self.examiner.sample_text(moment)}")
        return moment

    def _save(self) -> None:
        self.out.mkdir(parents=True, exist_ok=True)
        saved = {
            "fingerprint": self.fingerprint,
            "options": as_options(self.recipe, self.budget),
            "tokenizer": self.tokenizer.to_str(),
            "learner": self.learner.state(),
            "progress": asdict(self.progress),
        }
        partial = self.out / f"{UNFINISHED}.part"
        data = io.BytesIO()  # PyTorch would hide a full disk behind an error of its own
        torch.save(saved, data)
        with partial.open("wb") as file:
            file.write(data.getbuffer())
            file.flush()
            os.fsync(file.fileno())  # or a power cut could leave neither this save nor the last
        partial.replace(self.out / UNFINISHED)

    def write_model(self) -> None:
        model = self.learner.model
        # Eight significant bits cost the loss nothing, and the page's download is a third smaller.
        tensors = {name: w.detach().cpu().bfloat16().half() for name, w in model.named_parameters()}
        (self.out / "model.safetensors").write_bytes(save(tensors, {"format": "pt"}))
        model.config.architectures = [type(model).__name__]
        model.config.dtype = "float32"  # stored in half precision, and run in full
        model.config.save_pretrained(self.out)
        (self.out / "tokenizer.json").write_text(self.tokenizer.to_str(), "utf-8")
        settings = {
            "tokenizer_class": "PreTrainedTokenizerFast",
            "eos_token": END,
            "model_max_length": POSITIONS,
        }
        learning = {
            "version": 1,
            "text_tokens": {part or ".": stream.tokens for part, stream in self.streams.items()},
            "read_tokens": {p or ".": rows * POSITIONS for p, rows in self.progress.dealt.items()},
            "moments": self.progress.moments,
        }
        for name, content in {"tokenizer_config.json": settings, "learning.json": learning}.items():
            (self.out / name).write_text(json.dumps(content, ensure_ascii=False) + "\n", "utf-8")
        (self.out / UNFINISHED).unlink()
