"""Draws from the distribution: where the latest one landed, and how all of them add up."""

import numpy as np
from htpy import Node, b, div, p, span
from markupsafe import Markup

from tpath_browser.features.lesson import DRAWS
from tpath_browser.features.lesson.selection import action, selection, within
from tpath_browser.model.sampling import Distribution, dice, draw
from tpath_browser.model.weights import Floats, Ints
from tpath_browser.ui.numbers import decimal, percent, whole
from tpath_browser.ui.panels import or_placeholder
from tpath_browser.ui.provenance import chips, logit_source, sampling_claims
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.tables import gauge, line, listing, sheet

MOST_DRAWS = 10_000
NAMED_CANDIDATES = 8
MARKED_THROWS = 200
LABELLED_SHARE = 0.04  # a narrower stretch has no room for its number


def lottery(scene: Scene) -> Node:
    return sheet(selection(scene, "token", "sampling"), or_placeholder(scene, _draws))


def _draws(scene: Scene) -> Node:
    shares = scene.distribution()
    count, notice = within(scene, DRAWS, 1, MOST_DRAWS)
    throws = dice(scene.state.seed or 0, scene.position, count)
    ranks = draw(shares, throws)

    def more(words: Node, draws: int) -> Node:
        return action(words, draws=min(count + draws, MOST_DRAWS))

    return [
        div(".row")[
            more(scene.say("Draw once"), 1),
            more(scene.say("Draw 100 times"), 100),
            more(scene.say("Draw 1,000 times"), 1000),
            action(scene.say("Start again"), draws=0),
        ],
        notice,
        _cumulative_bar(shares, throws, ranks),
        p(".remark", role="status")[_landing(scene, shares, throws, ranks)],
        _tally(scene, shares, ranks),
        chips(scene, *sampling_claims(scene, shares, scene.say("the shares and the draws"))),
    ]


def _groups(shares: Distribution) -> list[float]:
    """The named candidates' probabilities, then that of all the others if there are any."""
    named, others = np.split(shares.probabilities, [NAMED_CANDIDATES])
    return [*named.tolist(), *([float(others.sum())] if len(others) else [])]


def _cumulative_bar(shares: Distribution, throws: Floats, ranks: Ints) -> Node:
    hit = min(ranks[-1], NAMED_CANDIDATES) if len(ranks) else None
    stretches = [
        span(class_={"hit": rank == hit}, style=f"width:{share:.3%}")[
            share >= LABELLED_SHARE and ("…" if rank == NAMED_CANDIDATES else rank + 1)
        ]
        for rank, share in enumerate(_groups(shares))
    ]
    ticks = "".join(f"M{1000 * throw:.0f} 0v8" for throw in throws[-MARKED_THROWS:].tolist())
    return div(".cumulative", dir="ltr", aria_hidden="true")[
        div(".stretches")[stretches],
        hit is not None and span(".throw", style=f"left:{throws[-1]:.3%}"),
        Markup(f'<svg viewBox="0 0 1000 8" preserveAspectRatio="none"><path d="{ticks}"/></svg>'),
        div(".ends")[span["0"], span["0.5"], span["1"]],
    ]


def _landing(scene: Scene, shares: Distribution, throws: Floats, ranks: Ints) -> Node:
    if not len(ranks):
        return scene.say("Nothing has been drawn yet.")
    rank = int(ranks[-1])
    start = float(shares.probabilities[:rank].sum())
    words = scene.say(
        "In draw {number} the random number was {throw}. "
        "The stretch from {start} to {end} belongs to {candidate}.",
        number=whole(len(ranks)),
        throw=b[decimal(throws[-1], 4)],
        start=decimal(start, 4),
        end=decimal(start + shares.probability(rank), 4),
        candidate=b[scene.candidate(int(shares.ranking.ids[rank]))],
    )
    return [words, len(ranks) == MOST_DRAWS and [" ", scene.say("That is the last draw here.")]]


def _tally(scene: Scene, shares: Distribution, ranks: Ints) -> Node:
    expected = _groups(shares)
    counts = np.bincount(np.minimum(ranks, NAMED_CANDIDATES), minlength=len(expected)).tolist()
    lines = []
    for rank, (share, count) in enumerate(zip(expected, counts, strict=True)):
        if rank == NAMED_CANDIDATES:
            name: Node = scene.count("{n} other token", "{n} other tokens", shares.kept - rank)
        else:
            label = scene.candidate(int(shares.ranking.ids[rank]))
            star = "*" * logit_source(shares.ranking, rank).starred
            name = [span(".muted")[rank + 1], " ", label, star]
        seen = count / max(len(ranks), 1)
        observed: Node = [percent(seen), gauge(seen, "accent")]
        lines.append(line(name, [percent(share), gauge(share)], whole(count), observed))
    headings = (
        scene.say("Candidate"),
        scene.say("Expected"),
        scene.say("Times drawn"),
        scene.say("Share of draws"),
    )
    return listing(headings, lines, "two-bars")
