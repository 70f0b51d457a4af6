"""Everything that decides what the page shows, and the ways in which it changes."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from tpath_browser.model.activations import Address
from tpath_browser.model.edits import NOTHING_OFF, Off

LANGUAGES = ("ar", "en")
STAGES = ("tokens", "embedding", "qkv", "attention", "mlp", "output")
INSIDE_SECTIONS = ("number", "atlas", "lens", "votes", "switches")
SECTIONS = (
    *("path", "tokenizer", "embedding", "attention", "sampling", "output", "axes", "stages"),
    *("arithmetic", "glossary", "sources", "inside", *INSIDE_SECTIONS, "python", "check"),
)
MAX_TOKENS = 256
MAX_CHARACTERS = 10_000  # of any text that a student enters
MAX_TEMPERATURE = 10
DEFAULT_TOP_P = 0.9


class Problem(NamedTuple):
    """Something to tell the student. features/page/notices.py has the words for each cause."""

    cause: str
    detail: str = ""
    size: int = 0
    limit: int = 0


@dataclass(frozen=True)
class State:
    """Blocks, heads, tokens and steps count from 1 here, as they do on the page and in links."""

    # The prompt
    lang: str = "ar"
    source: str = "course"  # or "model"
    model: str | None = None  # None is the edition's first
    text: str | None = None  # None is the source's opening sentence
    added: tuple[int, ...] = ()
    off: Off = NOTHING_OFF

    # The path
    block: int = 1
    head: int = 1
    token: int | None = None  # the pinned one
    word: int | None = None  # the group of lanes that is opened to its tokens
    open: str | None = None
    section: str | None = None
    embed: str | None = None

    # Sampling
    t: float = 0.8
    k: int = 5
    p: float | None = None  # replaces k
    seed: int | None = None  # None draws afresh each time

    # The lesson
    split: str | None = None  # the tokenizer's own text; None follows the prompt
    chunk: int | None = None  # the word whose merges are stepped through
    merge: int | None = None  # how many of them are done
    corpus: str | None = None  # the paragraph that a small BPE is trained on
    merges: int | None = None  # how many it learns
    draws: int | None = None

    # Inside
    value: Address | None = None  # the number being explained
    kind: str | None = None  # the atlas's order
    candidate: int | None = None  # an id, like versus
    versus: int | None = None
    code: str | None = None  # the stage whose Python is shown

    # Teaching
    tour: int | None = None
    journey: int | None = None
    question: int | None = None

    # Not in the link
    hover: int | None = None
    playing: bool = False
    progress: str = ""  # the self-checks' answers, as stored
    live: str = "absent"  # the model is "absent", "loading" or "ready"
    loaded: int = 0  # percent
    problems: tuple[Problem, ...] = ()


def opening(lang: str) -> State:
    """Arabic opens with the course example, because GPT-2 shreds an Arabic sentence."""
    return State(lang=lang, source="course" if lang == "ar" else "model")


def with_prompt(state: State, source: str, text: str | None) -> State:
    """Another prompt, without what pointed into the old one."""
    return replace(
        state,
        source=source,
        text=text if source == "model" else None,
        off=state.off if source == "model" else NOTHING_OFF,
        added=(),
        token=None,
        word=None,
        hover=None,
        value=None,
        candidate=None,
        versus=None,
    )


def with_added(state: State, added: tuple[int, ...]) -> State:
    """Generation goes on from the last token, so the pin comes off."""
    return replace(with_prompt(state, state.source, state.text), added=added)


def with_language(state: State, lang: str) -> State:
    """The course example is another sentence in each language, so its drawn token stays behind."""
    keeps_tokens = state.source == "model" or lang == state.lang
    return replace(state, lang=lang, added=state.added if keeps_tokens else ())


def step(number: int, by: int, count: int) -> int:
    """The next or previous block or head, going round at the ends."""
    return (number - 1 + by) % count + 1


def text_problem(text: str) -> Problem | None:
    """Why the tokenizer cannot take this text, if it cannot."""
    if len(text) > MAX_CHARACTERS:
        return Problem("characters", size=len(text), limit=MAX_CHARACTERS)
    try:
        text.encode()
    except UnicodeEncodeError as error:
        return Problem("surrogate", f"U+{ord(text[error.start]):04X}", size=error.start + 1)
    return None
