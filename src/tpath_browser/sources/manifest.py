"""What one build holds. The build writes it into the page, and the page reads it back."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any

from tpath_browser.model.weights import Config

MAX_TOKENS = 256


@dataclass(frozen=True)
class Shard:
    """One file of a large model's weights."""

    path: str
    size: int
    sha256: str


@dataclass(frozen=True)
class Recording:
    """A prompt that the build ran in float32, and the folder that holds the result."""

    ids: tuple[int, ...]
    folder: str


@dataclass(frozen=True)
class ModelCard:
    key: str  # its name in links
    name: str  # its name on the page
    language: str  # of the page's languages, the one that it knows best
    config: Config
    tokenizer: str  # path of the packed tokenizer
    head_scores: str  # path of the scores that the build measured on probe text
    examples: tuple[str, ...]  # the first is the one that the page opens with
    opening_head: tuple[int, int]  # the block and head that it opens at, from 0
    recordings: tuple[Recording, ...]
    weights: str = ""  # path of a small model's, which every edition has
    shards: tuple[Shard, ...] = ()  # a large model's, which a lite edition lacks

    @property
    def in_page(self) -> bool:
        """It loads without being asked, and runs on its exact weights."""
        return bool(self.weights)

    @property
    def download_size(self) -> int:
        return sum(shard.size for shard in self.shards)


@dataclass(frozen=True)
class Edition:
    models: tuple[ModelCard, ...]
    o200k: str = ""  # path of ChatGPT's tokenizer
    o200k_cuts: dict[str, list[int]] = field(
        default_factory=dict
    )  # the lesson's texts' token lengths
    format: str = "site"  # or "offline" or "scorm"
    titles: dict[str, str] = field(default_factory=dict)  # the lecturer's own, by language
    language: str | None = None  # the lecturer's first language, which outranks the browser's
    model_url: str = ""  # put before each shard's path
    downloads: dict[str, str] = field(default_factory=dict)  # such as "offline-lite" -> address

    def model(self, key: str | None) -> ModelCard:
        return next((card for card in self.models if card.key == key), self.models[0])

    def model_for(self, language: str) -> ModelCard:
        """The first that knows the language, if any does."""
        return next((card for card in self.models if card.language == language), self.models[0])

    def link_key(self, card: ModelCard) -> str | None:
        return None if card is self.models[0] else card.key

    def to_json(self) -> str:
        return json.dumps(asdict(self), separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Edition":
        data = json.loads(text)
        return cls(**data | {"models": tuple(map(_card, data["models"]))})


def _card(data: dict[str, Any]) -> ModelCard:
    nested: dict[str, Any] = {
        "config": Config(**data["config"]),
        "examples": tuple(data["examples"]),
        "opening_head": tuple(data["opening_head"]),
        "recordings": tuple(Recording(tuple(r["ids"]), r["folder"]) for r in data["recordings"]),
        "shards": tuple(Shard(**shard) for shard in data["shards"]),
    }
    return ModelCard(**data | nested)


def token_limit(config: Config) -> int:
    return min(MAX_TOKENS, config.positions)
