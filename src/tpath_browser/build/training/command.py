"""The options of `tpath train`, checked before PyTorch is loaded."""

import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from tpath_browser.build import ctrl_c
from tpath_browser.build.errors import BuildError
from tpath_browser.build.training.corpus import LEFT_BY_SYSTEMS, read_training_text
from tpath_browser.build.training.recipe import HEAD_WIDTH, UNFINISHED, Budget, Recipe


def train_command(
    text: Annotated[
        Path, typer.Option(metavar="FOLDER", help="UTF-8 text files, a paragraph a line.")
    ],
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="A new folder for the model.")],
    minutes: Annotated[float, typer.Option(min=0.01, help="The most time to train for.")] = 60,
    steps: Annotated[int, typer.Option(min=1, help="The most steps to train for.")] = 100_000,
    held_out: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Text to test on.", show_default="one line in 40"),
    ] = None,
    repeat: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PATH=N",
            help="Read this file or folder within --text N times. May be repeated.",
        ),
    ] = None,
    prompt: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help="A start for the samples. May be repeated."),
    ] = None,
    blocks: Annotated[int, typer.Option(min=1, max=24)] = Recipe.blocks,
    width: Annotated[int, typer.Option(min=HEAD_WIDTH, max=1024)] = Recipe.width,
    vocabulary: Annotated[int, typer.Option(min=300, max=50_000)] = Recipe.vocabulary,
    seed: Annotated[int, typer.Option(min=0, max=2**32)] = Recipe.seed,
) -> None:
    """Train a small model on plain text in any language, for --model."""
    if not all(map(find_spec, ("torch", "transformers", "tokenizers"))):
        raise BuildError(
            "Training needs PyTorch: in the project’s folder, run "
            f'{sys.executable} -m pip install -e ".[train]"'
        )
    if width % HEAD_WIDTH:
        raise BuildError(f"--width must be a multiple of {HEAD_WIDTH}, the width of a head.")
    out = out.expanduser()
    recipe = Recipe(
        text=text.expanduser(),
        held_out=held_out and held_out.expanduser(),
        repeats=dict(map(_repeat, repeat or [])),
        prompts=tuple(prompt or []),
        blocks=blocks,
        width=width,
        vocabulary=vocabulary,
        seed=seed,
    )
    _check_out(out, recipe)
    parts = read_training_text(recipe)
    _try_writing(out)

    with ctrl_c.ending_at_once():
        from tpath_browser.build.training.trainer import train  # PyTorch takes seconds to import

    train(recipe, parts, Budget(minutes, steps), out)
    print(f"Wrote {out}. See it with: tpath serve --model {out}")


def _check_out(out: Path, recipe: Recipe) -> None:
    for option, folder in {"--text": recipe.text, "--held-out": recipe.held_out}.items():
        if folder and out.resolve().is_relative_to(folder.resolve()):
            raise BuildError(f"--out must be outside {option}, or the model would be read as text.")
    if out.exists() and not out.is_dir():
        raise BuildError(f"--out must be a folder, and {out} is a file.")
    held = {path.name for path in out.glob("*") if not LEFT_BY_SYSTEMS.fullmatch(path.name)}
    held.discard(f"{UNFINISHED}.part")
    if held and UNFINISHED not in held:
        raise BuildError(
            f"{out} already holds {min(held)}: choose a new or empty folder for --out."
        )


def _try_writing(out: Path) -> None:
    try:
        out.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=out).close()
    except OSError as error:
        raise BuildError(
            f"Cannot write to {out} ({error.strerror}): choose another --out."
        ) from error


def _repeat(setting: str) -> tuple[str, int]:
    path, _, times = setting.rpartition("=")
    if not (Path(path).parts and times.isdecimal() and 0 < int(times) <= 100):
        raise BuildError(f"--repeat must be a path, then =, then 1 to 100, not {setting!r}.")
    return Path(path).as_posix(), int(times)
