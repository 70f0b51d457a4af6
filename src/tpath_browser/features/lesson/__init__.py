"""The lesson’s live panels."""

from tpath_browser.app.events import Feature
from tpath_browser.app.keys import PROMPT, Key
from tpath_browser.app.readers import any_text, from_one, from_zero
from tpath_browser.ui.language import translatable

# The tokenizer's own text, the word whose merges are stepped through, and how many are done.
SPLIT = Key[str | None]("split", None, any_text, may_be_empty=True)  # None follows the prompt
CHUNK = Key[int | None]("chunk", None, from_one, follows=("split", *PROMPT))
MERGE = Key[int | None]("merge", None, from_zero, follows=("chunk", "split", *PROMPT))

# The paragraph that a small BPE is trained on, and how many rules it learns.
CORPUS = Key[str | None]("corpus", None, any_text, may_be_empty=True)
MERGES = Key[int | None]("merges", None, from_zero, follows=("corpus",))

# The two sentences whose costs are compared.
ARABIC = Key[str | None]("arabic", None, any_text, may_be_empty=True)
ENGLISH = Key[str | None]("english", None, any_text, may_be_empty=True)

DRAWS = Key[int | None]("draws", None, from_zero)

CHAPTERS = {
    "tokenizer": translatable("Tokenizer"),
    "embedding": translatable("Embedding"),
    "attention": translatable("Self-attention"),
    "sampling": translatable("A ranked guess"),
    "output": translatable("What comes out"),
    "axes": translatable("Two axes"),
    "stages": translatable("Each stage"),
    "arithmetic": translatable("The arithmetic"),
}

FEATURE = Feature(
    keys=(SPLIT, CHUNK, MERGE, CORPUS, MERGES, ARABIC, ENGLISH, DRAWS),
    actions={"split-the-prompt": lambda state, *_: state | {SPLIT: None}},  # no link can say this
    sections=(*CHAPTERS, "glossary", "sources"),
)
