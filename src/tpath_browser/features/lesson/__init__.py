"""The lesson’s live panels."""

from typing import NamedTuple

from tpath_browser.app.events import Feature
from tpath_browser.app.keys import PROMPT, Key
from tpath_browser.app.readers import any_text, from_one, from_zero
from tpath_browser.model.activations import STAGES
from tpath_browser.ui.language import translatable

# The tokenizer's own text, the word whose merges are stepped through, and how many are done.
SPLIT = Key[str | None](
    "split", None, any_text, may_be_empty=True, shown_in=("tokenizer",)
)  # None follows the prompt
CHUNK = Key[int | None](
    "chunk", None, from_one, follows=("split", *PROMPT), shown_in=("tokenizer",)
)
MERGE = Key[int | None](
    "merge", None, from_zero, follows=("chunk", "split", *PROMPT), shown_in=("tokenizer",)
)

# The paragraph that a small BPE is trained on, and how many rules it learns.
CORPUS = Key[str | None]("corpus", None, any_text, may_be_empty=True, shown_in=("tokenizer",))
MERGES = Key[int | None]("merges", None, from_zero, follows=("corpus",), shown_in=("tokenizer",))

# The two sentences whose costs are compared.
ARABIC = Key[str | None]("arabic", None, any_text, may_be_empty=True, shown_in=("tokenizer",))
ENGLISH = Key[str | None]("english", None, any_text, may_be_empty=True, shown_in=("tokenizer",))

DRAWS = Key[int | None]("draws", None, from_zero, shown_in=("output",))


class Chapter(NamedTuple):
    title: str
    sections: tuple[str, ...]  # the first names its screen
    stages: tuple[str, ...]  # those that its map lights
    checks: tuple[str, ...] = ()  # the names of the self-checks that end it


CHAPTERS = (
    Chapter(translatable("Tokens"), ("tokenizer",), ("tokens",), ("arabic",)),
    Chapter(
        translatable("Meaning as numbers"), ("embedding",), ("embedding",), ("position", "size")
    ),
    Chapter(
        translatable("Attention"), ("attention",), ("qkv", "attention"), ("match", "mask", "first")
    ),
    Chapter(
        translatable("Blocks"),
        ("stages", "axes"),
        ("qkv", "attention", "mlp"),
        ("axes", "residual", "norm", "alone", "gelu"),
    ),
    Chapter(
        translatable("The next token"),
        ("sampling", "output"),
        ("output",),
        ("pass", "loop", "temperature", "top-k", "top-p", "greedy"),
    ),
    Chapter(translatable("Training"), ("training",), STAGES[1:]),
    Chapter(translatable("The arithmetic"), ("arithmetic",), STAGES[1:]),
)

FEATURE = Feature(
    keys=(SPLIT, CHUNK, MERGE, CORPUS, MERGES, ARABIC, ENGLISH, DRAWS),
    actions={"split-the-prompt": lambda state, *_: state | {SPLIT: None}},  # no link can say this
    screens=(*(chapter.sections for chapter in CHAPTERS), ("glossary",), ("sources",)),
)
