"""What a training run is asked to do."""

import shlex
from dataclasses import dataclass, field
from pathlib import Path

POSITIONS = 128
HEAD_WIDTH = 32
ROWS = 32  # of POSITIONS tokens each, in one step
UNFINISHED = "unfinished.pt"  # in --out, until the model is written


@dataclass(frozen=True)
class Recipe:
    text: Path
    held_out: Path | None = None
    repeats: dict[str, int] = field(default_factory=dict)  # readings, by path within `text`
    prompts: tuple[str, ...] = ()
    blocks: int = 6
    width: int = 192
    vocabulary: int = 8192
    seed: int = 0


@dataclass(frozen=True)
class Budget:
    """Training ends at whichever is spent first."""

    minutes: float
    steps: int

    def spent(self, step: int, seconds: float) -> float:
        return min(1.0, max(step / self.steps, seconds / (60 * self.minutes)))


def as_options(recipe: Recipe, budget: Budget) -> str:
    """What to type to ask for the same again, but for the folders."""
    options = [
        f"--minutes {budget.minutes:g} --steps {budget.steps}",
        f"--blocks {recipe.blocks} --width {recipe.width}",
        f"--vocabulary {recipe.vocabulary} --seed {recipe.seed}",
        *(f"--repeat {shlex.quote(f'{part}={times}')}" for part, times in recipe.repeats.items()),
        *(f"--prompt {shlex.quote(prompt)}" for prompt in recipe.prompts),
    ]
    return " ".join(options)
