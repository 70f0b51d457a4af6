"""Turns a checkpoint into the files that the page fetches, and the card that lists them."""

import hashlib
import re
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tpath_browser.app.state import MAX_TOKENS
from tpath_browser.build.cache import cached
from tpath_browser.build.errors import BuildError
from tpath_browser.build.models import checkpoint
from tpath_browser.build.models.probes import PROBE_FILE, measure_heads, probe_texts
from tpath_browser.build.models.recordings import write_recording
from tpath_browser.build.models.shards import make_shards
from tpath_browser.build.models.vocabulary import read_vocabulary
from tpath_browser.build.paths import ASSETS, PACKAGE
from tpath_browser.model import gpt2
from tpath_browser.model.tokenizer import Tokenizer
from tpath_browser.model.weights import Floats, Weights
from tpath_browser.sources.manifest import Example, ModelCard, Shard
from tpath_browser.sources.wire.packing import compress, decompress

DEFAULT_MODEL = "openai-community/gpt2"
NAMES = {DEFAULT_MODEL: "GPT-2", "gpt2": "GPT-2", "distilbert/distilgpt2": "DistilGPT2"}
FORWARD_PASS = [f"model/{name}.py" for name in ("equations", "gpt2", "trace", "edits")]


@dataclass(frozen=True)
class PreparedModel:
    card: ModelCard
    files: dict[str, Path]  # by path in the site
    shards: dict[str, Path]


class _Source:
    """A checkpoint whose tensors are read only if some step is not in the cache."""

    def __init__(self, name: str) -> None:
        self.name, self.folder = name, checkpoint.locate(name)
        self.config = checkpoint.read_config(self.folder, name)
        self.title = NAMES.get(name) or (self.folder if Path(name).is_dir() else Path(name)).name

    @cached_property
    def tensors(self) -> dict[str, Floats]:
        return checkpoint.read_tensors(self.folder, self.name, self.config)

    @cached_property
    def weights(self) -> Weights:
        return Weights.from_tensors(self.config, self.tensors)

    def step(
        self, name: str, code: Sequence[str], make: Callable[[Path], object], *inputs: str | bytes
    ) -> Path:
        """Run a step again only if the checkpoint, the step's code or its inputs changed."""
        patterns = ("*.safetensors", "*.json", "merges.txt")
        files = sorted(path for pattern in patterns for path in self.folder.glob(pattern))
        stamps = [f"{path} {path.stat().st_size} {path.stat().st_mtime_ns}" for path in files]
        modules = ["build/models/checkpoint.py", "sources/wire/packing.py", *code]
        key = [*stamps, *((PACKAGE / module).read_bytes() for module in modules), *inputs]
        return cached(f"{name} ({self.title})", key, make)


def prepare_model(name: str, prompts: Sequence[str] | None, *, live: bool) -> PreparedModel:
    source = _Source(name)
    tokenizer_file = _pack_tokenizer(source)
    tokenizer = Tokenizer(decompress(tokenizer_file.read_bytes()))
    encoded = _encode_prompts(source, tokenizer, prompts)
    scores_file = _measure_heads(source, tokenizer, tokenizer_file)
    tokenizer_path = f"data/tokenizer-{_fingerprint(tokenizer_file)}.bin"
    scores_path = f"data/heads-{_fingerprint(scores_file)}.bin"
    files = {tokenizer_path: tokenizer_file, scores_path: scores_file}

    examples = []
    for text, ids in encoded.items():
        recording = sorted(_record(source, ids).iterdir())
        examples.append(Example(text, ids, f"data/example-{_fingerprint(*recording)}"))
        files |= {f"{examples[-1].folder}/{path.name}": path for path in recording}

    shards = _convert_weights(source, tokenizer) if live else {}
    card = ModelCard(
        key=re.sub(r"[^\w.-]+", "-", source.title.lower()).replace("gpt-2", "gpt2"),
        name=source.title,
        config=source.config,
        tokenizer=tokenizer_path,
        examples=tuple(examples),
        shards=tuple(shards),
        head_scores=scores_path,
    )
    return PreparedModel(card, files, {shard.path: path for shard, path in shards.items()})


def _fingerprint(*paths: Path) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]


def _encode_prompts(
    source: _Source, tokenizer: Tokenizer, prompts: Sequence[str] | None
) -> dict[str, tuple[int, ...]]:
    limit = min(MAX_TOKENS, source.config.positions)
    defaults = tomllib.loads((ASSETS / "examples.toml").read_text("utf-8"))["prompts"]
    encoded = {text: tuple(tokenizer.encode(text)) for text in prompts or defaults}
    fitting = {text: ids for text, ids in encoded.items() if 0 < len(ids) <= limit}
    # A small model may do without a default example, but not without one that the lecturer chose.
    if not fitting or (prompts and fitting != encoded):
        text = next(text for text in encoded if text not in fitting)
        raise BuildError(
            f"The prompt {text[:40]!r} has {len(encoded[text])} tokens, "
            f"but {source.title} takes 1 to {limit}."
        )
    return fitting


def _pack_tokenizer(source: _Source) -> Path:
    def make(folder: Path) -> None:
        arrays = read_vocabulary(source.folder, source.name, source.config.vocabulary)
        (folder / "tokenizer").write_bytes(compress(arrays))

    code = ["build/models/vocabulary.py", "model/tokenizer.py"]
    return source.step("Packing the tokenizer", code, make) / "tokenizer"


def _measure_heads(source: _Source, tokenizer: Tokenizer, tokenizer_file: Path) -> Path:
    def make(folder: Path) -> None:
        (folder / "scores").write_bytes(compress(measure_heads(source.weights, tokenizer)))

    code = [*FORWARD_PASS, "build/models/probes.py", "analysis/heads.py"]
    inputs = (PROBE_FILE.read_bytes(), tokenizer_file.read_bytes())
    return source.step("Measuring the heads", code, make, *inputs) / "scores"


def _record(source: _Source, ids: tuple[int, ...]) -> Path:
    def make(folder: Path) -> None:
        write_recording(source.weights, ids, folder)

    code = [
        *FORWARD_PASS,
        "build/models/recordings.py",
        "sources/wire/recording.py",
        "analysis/queries.py",
    ]
    return source.step("Recording an example", code, make, str(ids))


def _convert_weights(source: _Source, tokenizer: Tokenizer) -> dict[Shard, Path]:
    ids = tokenizer.encode(" ".join(probe_texts(tokenizer)["prose"]))
    ids = ids[: min(MAX_TOKENS, source.config.positions)]

    def make(folder: Path) -> None:
        sample = gpt2.forward(source.weights, ids)
        for number, data in enumerate(make_shards(source.tensors, sample)):
            (folder / f"{number:04}-{hashlib.sha256(data).hexdigest()}").write_bytes(data)

    code = ["build/models/shards.py", "sources/wire/quantization.py"]
    folder = source.step("Converting the weights", code, make, f"{MAX_TOKENS} {ids}")
    sums = {path: path.name.partition("-")[2] for path in sorted(folder.iterdir())}
    return {
        Shard(f"model/weights-{sha256[:16]}.bin", path.stat().st_size, sha256): path
        for path, sha256 in sums.items()
    }
