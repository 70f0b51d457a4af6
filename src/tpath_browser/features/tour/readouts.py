"""Sentences about the selected token, with its numbers, for the tour and the journey."""

import math
from collections.abc import Callable

import numpy as np
from markupsafe import Markup

from tpath_browser.model.activations import ACTIVATIONS
from tpath_browser.model.provenance import Provenance
from tpath_browser.ui.labels import Label, word_count
from tpath_browser.ui.numbers import DIGITS, as_printed, decimal, decimal_text, isolated, percent
from tpath_browser.ui.provenance import sampling_claims
from tpath_browser.ui.provenance import token_id as shown_id
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.vectors import address, traced_value

LARGEST_GAP = 10  # beyond this, e to the gap is too long a number to help


def _token(scene: Scene) -> Label:
    return scene.labels[scene.position]


def _number(scene: Scene, name: str, index: int = 0) -> Markup:
    where = address(scene, name, index)
    return Markup(traced_value(scene, where, scene.trace.value(where), DIGITS))


def _addition(scene: Scene, name: str) -> dict[str, Markup]:
    """The first number of a sum, and its two terms with the digits that it takes."""
    terms = [address(scene, term) for term in ACTIVATIONS[name].inputs]
    before, added = map(scene.trace.value, terms)
    rounding, total = as_printed(lambda r: r(before) + r(added))
    return {
        "before": Markup(traced_value(scene, terms[0], before, rounding.places)),
        "added": Markup(traced_value(scene, terms[1], added, rounding.places)),
        "after": Markup(traced_value(scene, address(scene, name), total, DIGITS)),
    }


def _measure(scene: Scene, value: float) -> Markup:
    return decimal(float(value), starred=scene.run.values.starred)


def _id(scene: Scene) -> Markup:
    return shown_id(scene, scene.run.ids[scene.position])


def best_guess(scene: Scene) -> Markup:
    shares = scene.distribution()
    return scene.say(
        "After {token}, the likeliest token is {candidate}, with a {share} chance of being drawn.",
        token=_token(scene),
        candidate=scene.candidate(int(shares.ranking.ids[0])),
        share=percent(shares.probability(0)),
    )


def token_count(scene: Scene) -> Markup:
    return scene.say(
        "Words in this prompt: {words}. Tokens: {tokens}.",
        words=word_count(scene.pieces),
        tokens=len(scene.run.ids),
    )


def token_id(scene: Scene) -> Markup:
    return scene.say("To the model, {token} is the id {id}.", token=_token(scene), id=_id(scene))


def looked_up(scene: Scene) -> Markup:
    return scene.say(
        "{token} has the id {id}. That row of the table begins with {first} and {second}.",
        token=_token(scene),
        id=_id(scene),
        first=_number(scene, "token_embedding"),
        second=_number(scene, "token_embedding", 1),
    )


def position_added(scene: Scene) -> Markup:
    """The first number that the position changes visibly: a sine starts at 0."""
    changed = np.flatnonzero(np.abs(scene.trace.embedding.positions[scene.position]) >= 0.001)
    if not len(changed):
        return scene.say("Positions are switched off, so this vector is all zeros.")
    index = int(changed[0])
    return scene.say(
        "Number {index} of {token} is {own}. Position {position} adds {added} to it.",
        index=index + 1,
        token=_token(scene),
        own=_number(scene, "token_embedding", index),
        position=scene.position + 1,
        added=_number(scene, "position_embedding", index),
    )


def length_change(scene: Scene) -> Markup:
    block, at = scene.block, scene.position
    return scene.say(
        "Block {block} takes the length of the vector of {token} from {before} to {after}.",
        block=scene.block_index + 1,
        token=_token(scene),
        before=_measure(scene, math.hypot(*block.resid_pre[at].tolist())),
        after=_measure(scene, math.hypot(*block.resid_post[at].tolist())),
    )


def three_vectors(scene: Scene) -> Markup:
    return scene.say(
        "In this head, the query of {token} begins with {q}, its key with {k}, its value with {v}.",
        token=_token(scene),
        **{name: _number(scene, name) for name in "qkv"},
    )


def strongest_source(scene: Scene) -> Markup:
    weights = scene.block.head(scene.head_index).pattern[scene.position]
    return scene.say(
        "In head {head}, {token} attends most to {source}: {share}.",
        head=scene.head_index + 1,
        token=_token(scene),
        source=scene.named(int(weights.argmax())),
        share=percent(weights.max()),
    )


def visible_tokens(scene: Scene) -> Markup:
    return scene.say(
        "{token} sees {visible} of the {total}, and gives itself {share}.",
        token=_token(scene),
        visible=scene.position + 1,
        total=len(scene.run.ids),
        share=percent(scene.block.head(scene.head_index).pattern[scene.position, scene.position]),
    )


def head_share(scene: Scene) -> Markup:
    config, head = scene.run.config, scene.head_index
    return scene.say(
        "Head {head} fills places {first} to {last} of the {width}.",
        head=head + 1,
        first=head * config.head_width + 1,
        last=(head + 1) * config.head_width,
        width=config.width,
    )


def attention_added(scene: Scene) -> Markup:
    return scene.say(
        "The first number of {token} was {before}. Attention adds {added}, which makes {after}.",
        token=_token(scene),
        **_addition(scene, "resid_mid"),
    )


def mlp_added(scene: Scene) -> Markup:
    return scene.say(
        "The first number of {token} was {before}. The MLP adds {added}, which makes {after}.",
        token=_token(scene),
        **_addition(scene, "resid_post"),
    )


def spread_removed(scene: Scene) -> Markup:
    return scene.say(
        "In block {block}, {token} arrives with a spread of {spread}. LayerNorm divides by it.",
        block=scene.block_index + 1,
        token=_token(scene),
        spread=_measure(scene, scene.block.resid_pre[scene.position].std()),
    )


def active_neurons(scene: Scene) -> Markup:
    inputs = scene.block.mlp_pre[scene.position]
    return scene.say(
        "For {token}, neurons with a positive input: {active} of {total}.",
        token=_token(scene),
        active=isolated(f"{int((inputs > 0).sum()):,}" + "*" * scene.run.values.starred),
        total=f"{len(inputs):,}",
    )


def whole_depth(scene: Scene) -> Markup:
    trace, at = scene.trace, scene.position
    return scene.say(
        "Over all the blocks, the length of the vector of {token} goes from {before} to {after}.",
        token=_token(scene),
        before=_measure(scene, math.hypot(*trace.embedding.total[at].tolist())),
        after=_measure(scene, math.hypot(*trace.stream[at].tolist())),
    )


def _best_two(scene: Scene) -> dict[str, Label]:
    first, second = map(scene.candidate, scene.ranking().ids[:2].tolist())
    return {"first": first, "second": second}


def best_logits(scene: Scene) -> Markup:
    ranking = scene.ranking()
    one, two = (decimal(x, starred=ranking.provenance.starred) for x in ranking.logits[:2].tolist())
    return scene.say(
        "{first} scores {one}, and {second} scores {two}.", one=one, two=two, **_best_two(scene)
    )


def odds(scene: Scene) -> Markup:
    logits, temperature = scene.ranking().logits, scene.state.t
    gap = float(logits[0] - logits[1]) / temperature if temperature else math.inf
    if gap > LARGEST_GAP:
        return best_guess(scene)
    rounding, times = as_printed(lambda r: math.exp(r(gap)), 1)
    return scene.say(
        "{first} leads {second} by {gap} after dividing by T, so it is {times} times as likely.",
        gap=decimal(gap, rounding.places),
        times=Markup('<bdi dir="ltr">e<sup>{}</sup> ≈ {}</bdi>').format(
            decimal_text(gap, rounding.places), decimal_text(times, 1)
        ),
        **_best_two(scene),
    )


def leading_shares(scene: Scene) -> Markup:
    shares = scene.distribution()
    leaders = (
        Markup("{} {}").format(scene.candidate(token), percent(shares.probability(rank)))
        for rank, token in enumerate(shares.ranking.ids[:3].tolist())
    )
    return scene.say(
        "The chances of the three best are now: {shares}.", shares=scene.say(", ").join(leaders)
    )


def survivors(scene: Scene) -> Markup:
    kept = scene.say("Candidates left: {kept}.", kept=f"{scene.distribution().kept:,}")
    return kept + " " + best_guess(scene)


def drawn_token(scene: Scene) -> Markup:
    before = len(scene.run.ids) + len(scene.pending) - 2
    return scene.say(
        "The draw gave {token}. It now belongs to the text that the next pass reads.",
        token=scene.candidate(scene.state.added[-1], min(before, len(scene.run.ids) - 1)),
    )


def true_next(scene: Scene) -> Markup:
    if scene.position + 1 == len(scene.run.ids):
        return scene.say(
            "Nothing follows the last token, so it has no answer to be marked against."
        )
    ranks = np.flatnonzero(scene.ranking().ids == scene.run.ids[scene.position + 1])
    truth = scene.labels[scene.position + 1]
    if not len(ranks):  # the course example has only a few candidates
        return scene.say("{truth} really came next. Training would raise its share.", truth=truth)
    return scene.say(
        "{truth} really came next, and its rank is {rank}. Training would raise its share.",
        truth=truth,
        rank=isolated(f"{ranks[0] + 1:,}" + "*" * scene.ranking().provenance.starred),
    )


def row_sum(scene: Scene) -> Markup:
    weights = scene.block.head(scene.head_index).pattern[scene.position]
    return scene.say(
        "The weights of {token} add up to {total}: nothing has been dropped.",
        token=_token(scene),
        total=percent(round(float(weights.sum()), 4)),
    )


def claims(scene: Scene, finding: Callable[[Scene], Markup]) -> list[tuple[Provenance, str]]:
    """Where a finding's numbers came from, for its chips."""
    if finding in (token_count, token_id):
        return [(scene.run.id_provenance, scene.say("the tokens"))]
    if finding in (best_logits, drawn_token, true_next):
        return [(scene.ranking().provenance, scene.say("the logits"))]
    if finding in (best_guess, odds, leading_shares, survivors):
        return sampling_claims(scene, scene.distribution(), scene.say("the probabilities"))
    return [(scene.run.values, scene.say("the path’s values"))]
