"""The card of guesses: what the model thinks, and what the temperature and filter make of it."""

from functools import lru_cache

import numpy as np
from htpy import Node, p, span, table, tbody
from markupsafe import Markup

from tpath_browser.app.link import fragment
from tpath_browser.model.provenance import calculated
from tpath_browser.model.sampling import Ranking, distribution
from tpath_browser.model.weights import Floats
from tpath_browser.ui.numbers import isolated, percent, percent_text
from tpath_browser.ui.placeholders import model_offer
from tpath_browser.ui.provenance import chips, shares_source
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.controls import candidate_name, view_link
from tpath_browser.ui.widgets.tables import column_heads

ROWS = 5


def table_of_guesses(scene: Scene) -> Node:
    if not scene.source.has_values:
        return model_offer(scene, scene.say("The guesses need the model to run."))
    shares, own = scene.distribution(), _own_probabilities(scene.ranking())
    ranking, following = shares.ranking, (scene.run.ids + scene.pending)[scene.position + 1 :]
    came = np.flatnonzero(ranking.ids == following[0]).tolist() if following else []
    ranks = sorted({*range(min(ROWS, len(own))), *came})
    # A short list is no vocabulary, so its shares are not a model's.
    star = "*" * (len(own) < scene.run.config.vocabulary)
    rows = []
    for rank in ranks:
        token = int(ranking.ids[rank])
        data = (
            f'data-candidate-id="{token}" data-probability="{shares.probability(rank):.6g}" '
            f'data-model-probability="{own[rank]:.6g}"' + ' class="came"' * (rank in came)
        )
        invented = rank >= ranking.sourced or scene.run.id_provenance.starred
        name = candidate_name(scene, token) + "*" * invented
        rows.append(
            _row(scene, data, name, percent_text(own[rank]) + star, shares.probability(rank))
        )
    if others := len(own) - len(ranks):
        name = scene.count("{n} other token", "{n} other tokens", others)
        chance = np.delete(
            shares.probabilities, [rank for rank in ranks if rank < shares.kept]
        ).sum()
        rest = percent_text(np.delete(own, ranks).sum()) + star
        rows.append(_row(scene, 'class="others"', name, rest, float(chance)))
    headings = (
        span(".screen-reader")[scene.say("Token")],
        scene.say("Model’s probability"),
        scene.say("Chance of being drawn"),
    )
    return [
        table(".candidates")[column_heads(headings), tbody[Markup("".join(rows))]],
        any(scene.candidate(int(ranking.ids[rank])).has_bytes for rank in ranks)
        and p(".came-note")[scene.say("A grey code is one byte: only a part of a letter.")],
        p(".came-note")[
            bool(came) and scene.say("The marked token is the one that came next."),
            " ",
            scene.say("New tokens are drawn from the guesses after the last one."),
            " ",
            view_link(scene, fragment(token=None))[scene.say("Go to the end of the text")],
        ]
        if scene.position < len(scene.run.ids) - 1
        else None,
    ]


@lru_cache(maxsize=1)
def _own_probabilities(ranking: Ranking) -> Floats:
    return distribution(ranking, temperature=1).probabilities


def _row(scene: Scene, attributes: str, name: Markup, own: str, chance: float) -> str:
    """Formatted directly, since a slider redraws these at every step."""
    reading = percent(chance) if chance else f'<span class="cut">{scene.say("cut")}</span>'
    return (
        f'<tr {attributes}><th scope="row">{name}</th><td>{isolated(own)}</td>'
        f'<td class="chance" style="--share:{chance:.3f}">{reading}</td></tr>'
    )


def provenance(scene: Scene) -> Node:
    """Of the whole path. Where all is measured on one model, it need not say what."""
    run = scene.run
    claims = [(run.id_provenance, scene.say("ids"))]
    if run.trace:
        claims.append((run.values, scene.say("vectors")))
    if not run.complete:
        return chips(scene, *claims)
    if scene.ranking().provenance == run.values and not run.values.starred:
        return chips(scene, (run.values, ""))
    chances = calculated(shares_source(scene, scene.distribution()))
    return chips(
        scene,
        *claims,
        (scene.ranking().provenance, scene.say("logits")),
        (chances, scene.say("probabilities")),
    )
