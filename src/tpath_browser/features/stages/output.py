"""Each candidate's way from logit to probability."""

import math
from functools import partial

import numpy as np
from htpy import Node, b, span

from tpath_browser.app.readers import written
from tpath_browser.model.equations import softmax
from tpath_browser.model.sampling import Distribution
from tpath_browser.ui.numbers import (
    Round,
    Rounding,
    decimal,
    decimal_text,
    isolated,
    percent,
    rounding_for,
    whole,
)
from tpath_browser.ui.provenance import chips, logit_source, sampling_claims
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.controls import candidate_name, filter_name
from tpath_browser.ui.widgets.figures import selectable
from tpath_browser.ui.widgets.tables import gauge, line, listing, remark, sheet
from tpath_browser.ui.widgets.vectors import address, selected_token

FIRST_CANDIDATES = 8
WHOLE_LIST = 12  # a ranking this short is shown in full


def view(scene: Scene) -> Node:
    shares, temperature = scene.distribution(), scene.state.t
    count = len(shares.ranking.ids)
    opening = scene.say(
        "After {token}, every candidate gets a logit. The filter keeps {kept} of {count}.",
        token=selected_token(scene),
        kept=b[whole(shares.kept)],
        count=whole(count),
    )
    headings = (
        scene.say("Candidate"),
        scene.say("Logit"),
        isolated(f"÷ {written(temperature or 'T')}"),
        filter_name(scene),
        "softmax",
    )
    ranks = _listed_ranks(shares)
    divisions = (partial(_divided, scene, shares.ranking.logits[rank]) for rank in ranks)
    rounding = rounding_for(*divisions, digits=2) if temperature else Rounding(2)
    return sheet(
        remark(opening),
        listing(headings, _lines(scene, shares, ranks, rounding), "ends-in-bars candidates-table"),
        remark(_explanation(scene, shares, rounding)),
        _short_list_note(scene, shares),
        chips(scene, *sampling_claims(scene, shares, scene.say("the probabilities"))),
    )


def _listed_ranks(shares: Distribution) -> list[int]:
    """The best candidates, and the two on either side of the cut."""
    count, kept = len(shares.ranking.ids), shares.kept
    first = count if count <= WHOLE_LIST else FIRST_CANDIDATES
    return sorted({*range(first), *((kept - 1, kept) if kept < count else ())})


def _divided(scene: Scene, logit: float, rounding: Round) -> float:
    return rounding(logit) / scene.state.t


def _lines(scene: Scene, shares: Distribution, ranks: list[int], rounding: Rounding) -> Node:
    """A line for each of these candidates, and one for each gap between them."""
    count, kept, logits = len(shares.ranking.ids), shares.kept, shares.ranking.logits
    running = None
    if scene.state.p is not None and scene.state.t:
        running = np.cumsum(softmax((logits - logits[0]) / scene.state.t))
    lines = []
    for rank, following in zip(ranks, [*ranks[1:], count], strict=True):
        so_far = None if running is None else running[rank]
        lines.append(_candidate(scene, shares, rank, so_far, rounding))
        if gap := following - rank - 1:
            share = float(shares.probabilities[rank + 1 : following].sum())
            name = scene.count("{n} other token", "{n} other tokens", gap)
            verdict = _verdict(scene, rank + 1 < kept)
            lines.append(
                line(name, "", "", verdict, [percent(share, 2), gauge(share)], kind="rest")
            )
    return lines


def _verdict(scene: Scene, kept: bool) -> Node:
    return scene.say("kept") if kept else scene.say("cut")


def _candidate(
    scene: Scene, shares: Distribution, rank: int, running: float | None, rounding: Rounding
) -> Node:
    token, logit = int(shares.ranking.ids[rank]), float(shares.ranking.logits[rank])
    starred, kept, share = (
        logit_source(shares.ranking, rank).starred,
        rank < shares.kept,
        shares.probability(rank),
    )
    return line(
        candidate_name(scene, token),
        selectable(
            address(scene, "logit", token), decimal(logit, rounding.places, starred=starred)
        ),
        decimal(_divided(scene, logit, rounding), starred=starred) if scene.state.t else "–",
        [
            _verdict(scene, kept),
            running is not None and [" ", span(".muted")[percent(running)]],
        ],
        [selectable(address(scene, "probability", token), percent(share, 2)), gauge(share)],
        kind=None if kept else "first-dropped dropped" if rank == shares.kept else "dropped",
    )


def _explanation(scene: Scene, shares: Distribution, rounding: Rounding) -> Node:
    temperature = scene.state.t
    if not temperature:
        return scene.say("At temperature 0 nothing is divided: the best candidate takes it all.")
    logit = float(shares.ranking.logits[1])
    star = "*" * logit_source(shares.ranking, 1).starred
    division = f"{decimal_text(logit, rounding.places)}{star} ÷ {written(temperature)}"
    example = scene.say(
        "For {candidate}: {division}.",
        candidate=scene.candidate(int(shares.ranking.ids[1])),
        division=isolated(f"{division} = {decimal_text(_divided(scene, logit, rounding))}{star}"),
    )
    if scene.state.p is None:
        order = scene.say(
            "What top-k cuts becomes {masked}, and softmax shares 100% among the rest.",
            masked=decimal(-math.inf),
        )
    else:
        order = scene.say(
            "Top-p really runs after a first softmax: it adds up the shares (the running total "
            "is in its column) until they reach p. The survivors are then scaled up to 100%."
        )
    return [example, " ", order]


def _short_list_note(scene: Scene, shares: Distribution) -> Node:
    if len(shares.ranking.ids) == scene.run.config.vocabulary:
        return None
    stand_ins = scene.run.id_provenance.starred and not shares.ranking.provenance.starred
    return remark(
        scene.say(
            "* Invented. The course example has a short list where a model has a vocabulary."
        ),
        " ",
        stand_ins
        and scene.say("The published logits belong to English words; these words are stand-ins."),
    )
