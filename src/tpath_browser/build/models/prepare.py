"""Turns a checkpoint into the files that the page fetches, and the card that lists them."""

import hashlib
import json
import re
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse
from pathlib import Path

import numpy as np

from tpath_browser.analysis.probes import measure_heads
from tpath_browser.build.cache import cached, code_of
from tpath_browser.build.errors import BuildError
from tpath_browser.build.models import checkpoint
from tpath_browser.build.models.recordings import write_recording
from tpath_browser.build.models.shards import make_shards, small_weights
from tpath_browser.build.models.vocabulary import read_vocabulary
from tpath_browser.build.paths import ASSETS
from tpath_browser.model.parameters import model_parameters
from tpath_browser.model.passes import forward
from tpath_browser.model.tokenizer import Tokenizer
from tpath_browser.model.weights import Floats, Weights
from tpath_browser.sources.manifest import ModelCard, Recording, Shard, token_limit
from tpath_browser.sources.prompts import PROMPTS, Prompts, script_language
from tpath_browser.sources.wire.packing import compress, decompress

DEFAULT_MODEL = "openai-community/gpt2"
ARABIC_MODEL = str((ASSETS / "models" / "arabic").resolve())
NAMES = {DEFAULT_MODEL: "GPT-2", "gpt2": "GPT-2", "distilbert/distilgpt2": "DistilGPT2"}
MOST_IN_PAGE = 8_000_000  # weights: a model up to this size comes unasked, in every edition
PROBE_FILE = ASSETS / "probes.toml"


@dataclass(frozen=True)
class PreparedModel:
    card: ModelCard
    files: dict[str, Path]  # by path in the site
    shards: dict[str, Path]
    licence: str


class _Checkpoint:
    """Its tensors are read only if some step is not in the cache."""

    def __init__(self, name: str) -> None:
        self.name, self.folder = name, checkpoint.locate(name)
        self.config = checkpoint.read_config(self.folder, name)
        title = NAMES.get(name) or (self.folder if Path(name).is_dir() else Path(name)).name
        self.key = re.sub(r"[^\w.-]+", "-", title.lower()).replace("gpt-2", "gpt2")
        self.title = "Small Arabic" if self.folder == Path(ARABIC_MODEL) else title

    @cached_property
    def tensors(self) -> dict[str, Floats]:
        return checkpoint.read_tensors(self.folder, self.name, self.config)

    @cached_property
    def weights(self) -> Weights:
        return Weights.from_tensors(self.config, self.tensors)

    def step(self, name: str, make: Callable[[Path], object], *inputs: str | bytes) -> Path:
        """Runs again only if the checkpoint, the inputs or the code changed."""
        patterns = ("*.safetensors", "*.json", "merges.txt")
        files = sorted(path for pattern in patterns for path in self.folder.glob(pattern))
        stamps = [f"{path} {path.stat().st_size} {path.stat().st_mtime_ns}" for path in files]
        return cached(f"{name} ({self.title})", [*stamps, *code_of(make), *inputs], make)

    def file(self, name: str, make: Callable[[], bytes], *inputs: str | bytes) -> Path:
        return (
            self.step(name, lambda folder: (folder / "file").write_bytes(make()), *inputs) / "file"
        )


def prepare_model(
    name: str, prompts: Sequence[str] | None, *, live: bool, most_in_page: int = MOST_IN_PAGE
) -> PreparedModel:
    """`prompts` are the lecturer's. Without `live`, a large model's weights are left out."""
    source, files = _Checkpoint(name), {}
    config = source.config

    def shipped(stem: str, file: Path) -> str:
        files[path := f"data/{stem}-{_fingerprint(file)}.bin"] = file
        return path

    packed = source.file(
        "Packing the tokenizer",
        lambda: compress(read_vocabulary(source.folder, name, config.vocabulary)),
    )
    tokenizer = Tokenizer(decompress(packed.read_bytes()))
    probes = tomllib.loads(PROBE_FILE.read_text("utf-8"))
    language = min(probes, key=lambda lang: len(tokenizer.encode("".join(probes[lang]["prose"]))))
    texts, own = probes[language], PROMPTS[language]
    scores = source.file(
        "Measuring the heads",
        lambda: compress(measure_heads(source.weights, tokenizer, texts)),
        repr(texts),
    )

    in_page = sum(model_parameters(config).values()) <= most_in_page
    examples = _examples(source, tokenizer, language, prompts)
    recordings = []
    for text in examples[:1] if in_page else dict.fromkeys(examples + own.of_the_lesson):
        if len(ids := tuple(tokenizer.encode(text))) <= token_limit(config):
            recorded = sorted(_record(source, ids, exact=in_page).iterdir())
            recordings.append(Recording(ids, f"data/example-{_fingerprint(*recorded)}"))
            files |= {f"{recordings[-1].folder}/{path.name}": path for path in recorded}

    weights = ""
    if in_page:
        weights = shipped(
            "weights", source.file("Packing the weights", lambda: small_weights(source.tensors))
        )
    sample = tokenizer.encode(" ".join(texts["prose"]))
    shards = _convert_weights(source, sample) if live and not in_page else {}
    card = ModelCard(
        key=source.key,
        name=source.title,
        language=language,
        config=config,
        tokenizer=shipped("tokenizer", packed),
        head_scores=shipped("heads", scores),
        examples=examples,
        opening_head=_opening_head(source, tokenizer, own)
        if examples[0] == own.opening
        else (0, 0),
        recordings=tuple(recordings),
        weights=weights,
        shards=tuple(shards),
    )
    by_path = {shard.path: path for shard, path in shards.items()}
    return PreparedModel(card, files, by_path, checkpoint.licence_text(source.folder))


def _fingerprint(*paths: Path) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]


def _examples(
    source: _Checkpoint, tokenizer: Tokenizer, language: str, prompts: Sequence[str] | None
) -> tuple[str, ...]:
    """A model may do without a built-in example, but not without one that a lecturer chose."""
    limit, own = token_limit(source.config), PROMPTS[language]

    def fits(text: str) -> bool:
        return 0 < len(tokenizer.encode(text)) <= limit

    if source.name == ARABIC_MODEL:  # the lecturer did not ask for it, so it takes what suits it
        prompts = [text for text in prompts or () if script_language(text) == "ar" and fits(text)]
    wanted = prompts or [*filter(fits, (*own.of_the_lesson, *own.others))] or [own.opening]
    for text in filterfalse(fits, wanted):
        raise BuildError(
            f"The prompt {text[:40]!r} has {len(tokenizer.encode(text))} tokens, "
            f"but {source.title} takes 1 to {limit}."
        )
    return tuple(wanted)


def _record(source: _Checkpoint, ids: tuple[int, ...], *, exact: bool) -> Path:
    def make(folder: Path) -> None:
        write_recording(source.weights, ids, folder, exact=exact)

    return source.step("Recording an example", make, f"{ids} {exact}")


def _opening_head(source: _Checkpoint, tokenizer: Tokenizer, prompts: Prompts) -> tuple[int, int]:
    """The one in which the last token attends most to the word that the guess turns on."""
    if not prompts.looked_at:
        return 0, 0
    so_far = "".join(prompts.opening.partition(prompts.looked_at)[:2])

    def find() -> bytes:
        trace = forward(source.weights, tokenizer.encode(prompts.opening))
        word = len(tokenizer.encode(so_far)) - 1
        weights = np.array([block.pattern[:, -1, word] for block in trace.blocks])
        return json.dumps(divmod(int(weights.argmax()), source.config.heads)).encode()

    block, head = json.loads(source.file("Finding the opening head", find).read_bytes())
    return block, head


def _convert_weights(source: _Checkpoint, sample: list[int]) -> dict[Shard, Path]:
    limit = token_limit(source.config)

    def make(folder: Path) -> None:
        trace = forward(source.weights, sample[:limit])
        for number, data in enumerate(make_shards(source.tensors, trace, limit)):
            (folder / f"{number:04}-{hashlib.sha256(data).hexdigest()}").write_bytes(data)

    folder = source.step("Converting the weights", make, str(sample))
    sums = {path: path.name.partition("-")[2] for path in sorted(folder.iterdir())}
    return {
        Shard(f"model/weights-{sha256[:16]}.bin", path.stat().st_size, sha256): path
        for path, sha256 in sums.items()
    }
