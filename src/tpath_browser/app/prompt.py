"""Holds a state against its model: the ids that it stands for, and what in it is out of range."""

from dataclasses import replace
from functools import lru_cache

from tpath_browser.app.link import ignored, written
from tpath_browser.app.state import MAX_TOKENS, Problem, State, text_problem
from tpath_browser.model.activations import OF_A_HEAD, OF_THE_VOCABULARY, OF_TWO_TOKENS, Address
from tpath_browser.model.tokenizer import Tokenizer
from tpath_browser.model.weights import Config
from tpath_browser.sources.example.run import course_run
from tpath_browser.sources.manifest import Edition, ModelCard


def prompt_text(state: State, card: ModelCard) -> str:
    if state.source == "course":
        run = course_run(state.lang)
        return b"".join(map(run.piece, run.ids)).decode()
    return card.examples[0].text if state.text is None else state.text


def prompt_ids(state: State, card: ModelCard, tokenizer: Tokenizer) -> tuple[int, ...]:
    """The typed tokens and the added ones."""
    if state.source == "course":
        return course_run(state.lang).ids
    return _typed_ids(prompt_text(state, card), tokenizer) + state.added


@lru_cache(maxsize=8)
def _typed_ids(text: str, tokenizer: Tokenizer) -> tuple[int, ...]:
    return tuple(tokenizer.encode(text))


def token_limit(card: ModelCard) -> int:
    return min(MAX_TOKENS, card.config.positions)


def refusal(state: State, card: ModelCard, tokenizer: Tokenizer) -> Problem | None:
    """Why this prompt cannot be run, if it cannot. A prompt is never cut to fit."""
    text = prompt_text(state, card)
    if not text:
        return Problem("empty")
    if problem := text_problem(text):
        return problem
    size, limit = len(prompt_ids(state, card, tokenizer)), token_limit(card)
    return Problem("tokens", size=size, limit=limit) if size > limit else None


def out_of_range(state: State, edition: Edition, tokenizer: Tokenizer) -> list[str]:
    """The keys whose values this source does not have."""
    card = edition.model(state.model)
    config, known = card.config, range(card.config.vocabulary).__contains__
    added_fit = all(map(known, state.added))
    if state.source == "course":
        run = course_run(state.lang)
        config, known = run.config, run.rankings[len(run.ids) - 1].ids.tolist().__contains__
        added_fit = len(state.added) <= 1 and all(map(known, state.added))
    tokens = len(prompt_ids(state if added_fit else replace(state, added=()), card, tokenizer))
    fits = {
        "model": state.model in (None, card.key),
        "added": added_fit,
        "off": all(part.block < config.blocks and part.head < config.heads for part in state.off),
        "block": state.block <= config.blocks,
        "head": state.head <= config.heads,
        "token": (state.token or 1) <= tokens,
        "word": (state.word or 1) <= tokens,
        "k": state.k <= max(config.vocabulary, State.k),
        "value": state.value is None or _exists(state.value, config, tokens),
        "candidate": state.candidate is None or known(state.candidate),
        "versus": state.versus is None or known(state.versus),
    }
    return [key for key, fit in fits.items() if not fit]


def admitted(
    wanted: State, shown: State, edition: Edition, tokenizer: Tokenizer, from_link: bool
) -> tuple[State, str | None]:
    """As much of the wanted state as can be shown, and its text if that was refused."""
    card, refused = edition.model(wanted.model), None
    if problem := refusal(wanted, card, tokenizer):
        refused, problems = prompt_text(wanted, card), (*wanted.problems, problem)
        if not from_link or wanted.model != shown.model:
            return replace(shown, problems=problems), refused
        kept = {key: getattr(shown, key) for key in ("source", "text", "added", "off")}
        wanted = replace(wanted, problems=problems, **kept)
    keys = out_of_range(wanted, edition, tokenizer)
    # A block or token that a new prompt or model lacks is no mistake; one in a link is.
    named = tuple(ignored(key, written(getattr(wanted, key))) for key in keys if from_link)
    defaults = {key: getattr(State, key) for key in keys}
    return replace(wanted, problems=wanted.problems + named, **defaults), refused


def _exists(address: Address, config: Config, tokens: int) -> bool:
    lengths = {
        **dict.fromkeys(OF_A_HEAD, config.head_width),
        **dict.fromkeys(OF_TWO_TOKENS, tokens),
        **dict.fromkeys(OF_THE_VOCABULARY, config.vocabulary),
        **dict.fromkeys(("mlp_pre", "mlp_post"), config.mlp_width),
    }
    limits = (tokens, lengths.get(address.name, config.width), config.blocks, config.heads)
    return all(number < limit for number, limit in zip(address[1:], limits, strict=True))
