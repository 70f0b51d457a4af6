"""What one build holds. The build writes it into the page, and the page reads it back."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any

from tpath_browser.model.weights import Config


@dataclass(frozen=True)
class Shard:
    """One file of the live model."""

    path: str
    size: int
    sha256: str


@dataclass(frozen=True)
class Example:
    """A prompt that the build ran in float32, and the folder that holds the recording."""

    text: str
    ids: tuple[int, ...]
    folder: str


@dataclass(frozen=True)
class ModelCard:
    key: str  # its name in links
    name: str  # its name on the page
    config: Config
    tokenizer: str  # path of the packed tokenizer
    examples: tuple[Example, ...]  # the first is the one that the page opens with
    shards: tuple[Shard, ...]  # empty in a lite build
    head_scores: str  # path of the scores that the build measured on probe text

    @property
    def download_size(self) -> int:
        return sum(shard.size for shard in self.shards)


@dataclass(frozen=True)
class Edition:
    models: tuple[ModelCard, ...]
    format: str = "site"  # or "offline" or "scorm"
    titles: dict[str, str] = field(default_factory=dict)  # the lecturer's own, by language
    language: str | None = None  # the lecturer's first language, which outranks the browser's
    model_url: str = ""  # put before each shard's path
    downloads: dict[str, str] = field(default_factory=dict)  # such as "offline-lite" -> address

    def model(self, key: str | None) -> ModelCard:
        return next((card for card in self.models if card.key == key), self.models[0])

    def to_json(self) -> str:
        return json.dumps(asdict(self), separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Edition":
        data = json.loads(text)
        return cls(**data | {"models": tuple(map(_card, data["models"]))})


def _card(data: dict[str, Any]) -> ModelCard:
    nested: dict[str, Any] = {
        "config": Config(**data["config"]),
        "examples": tuple(Example(**e | {"ids": tuple(e["ids"])}) for e in data["examples"]),
        "shards": tuple(Shard(**shard) for shard in data["shards"]),
    }
    return ModelCard(**data | nested)
