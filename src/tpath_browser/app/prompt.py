"""What a state's prompt is: its text, its ids, and the source that can run it."""

from functools import lru_cache
from typing import NamedTuple

from tpath_browser.app.state import Problem, State, text_problem
from tpath_browser.model.edits import NO_EDITS, Edits, zeroing
from tpath_browser.model.tokenizer import Tokenizer
from tpath_browser.sources.example.course import course_example
from tpath_browser.sources.manifest import token_limit
from tpath_browser.sources.models import Model
from tpath_browser.sources.source import Source


class Request(NamedTuple):
    source: Source
    ids: tuple[int, ...]
    edits: Edits = NO_EDITS


def prompt_text(state: State, model: Model) -> str:
    if state.source == "course":
        return course_example(state.lang).sentence.text
    return model.card.examples[0] if state.text is None else state.text


def typed_ids(state: State, model: Model) -> tuple[int, ...]:
    if state.source == "course":
        return course_example(state.lang).ids
    return _encoded(prompt_text(state, model), model.tokenizer)


@lru_cache(maxsize=8)
def _encoded(text: str, tokenizer: Tokenizer) -> tuple[int, ...]:
    return tuple(tokenizer.encode(text))


def request_for(state: State, model: Model) -> Request:
    """The best that can be had now. It may stop short of the tokens that were added."""
    typed = typed_ids(state, model)
    if state.source == "course":
        return Request(course_example(state.lang), typed)
    ids, recorded = typed + state.added, model.recorded.folders
    # A recording is exact, so it stays, and its numbers are still those of the text and the slides.
    if state.live == "ready" and (ids not in recorded or state.off or model.card.in_page):
        return Request(model.live, ids, zeroing(state.off))
    for length in range(len(ids), len(typed) - 1, -1):
        if ids[:length] in recorded:
            return Request(model.recorded, ids[:length])
    return Request(model.tokens_only, ids)


def opening_head(state: State, model: Model) -> tuple[int, int]:
    return (0, 0) if state.source == "course" else model.card.opening_head


def refusal(state: State, model: Model) -> Problem | None:
    """Why this prompt cannot be run, if it cannot. A prompt is never cut to fit."""
    text = prompt_text(state, model)
    if problem := text_problem(text):
        return problem
    if not (typed := typed_ids(state, model)):
        return Problem("blank" if text else "empty")
    size, limit = len(typed + state.added), token_limit(model.card.config)
    return Problem("tokens", size=size, limit=limit) if size > limit else None
