"""Each part's direct share of a candidate's logit, or of its lead over another candidate."""

from dataclasses import replace
from functools import cache

import numpy as np
from htpy import Element, Node, div, h3, li, ol, p, span, table, tbody, td, tfoot, th, tr
from markupsafe import Markup

from tpath_browser.analysis.queries import Votes
from tpath_browser.analysis.steps import largest_terms
from tpath_browser.app.link import fragment
from tpath_browser.features.lab.head_grid import cell, head_grid, head_words
from tpath_browser.features.lab.tool import Tool, example, part_name, position_chooser
from tpath_browser.features.lab.votes import CANDIDATE, VERSUS
from tpath_browser.model.edits import Part, silencer
from tpath_browser.model.provenance import Provenance, calculated
from tpath_browser.model.weights import Arrays, Floats
from tpath_browser.ui.language import translatable
from tpath_browser.ui.numbers import decimal, decimal_text, isolated
from tpath_browser.ui.panels import or_placeholder
from tpath_browser.ui.provenance import chips
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.controls import apart, chooser, model_view, quoted, view_link
from tpath_browser.ui.widgets.tables import signed_bar

LOUDEST = 8
SHARES = ("logits", "embedding", "heads", "mlps", "biases")


def ballot(scene: Scene) -> Node:
    best = scene.ask(Votes(scene.position))["ids"].tolist()
    candidate = scene.state.get(CANDIDATE, best[0])
    versus = None if scene.state[VERSUS] == candidate else scene.state[VERSUS]
    tokens = dict.fromkeys(token for token in (*best, candidate, versus) if token is not None)
    options = [(token, apart(scene.candidate(token))) for token in tokens]
    rivals = [(None, scene.say("No other")), *(pair for pair in options if pair[0] != candidate)]
    return [
        position_chooser(
            scene,
            chooser(scene.say("Candidate"), "candidate", options, candidate),
            chooser(scene.say("Compared with"), "versus", rivals, versus),
        ),
        or_placeholder(scene, lambda scene: _count(scene, candidate, versus)),
    ]


def _votes_for(scene: Scene, tokens: list[int]) -> tuple[list[Arrays], Provenance]:
    """If one token needs the live model, all do: a difference must not mix two sets of weights."""
    best, provenance = scene.ask(Votes(scene.position)), scene.run.values
    if all(token in best["ids"] for token in tokens):
        rows = [(best, best["ids"].tolist().index(token)) for token in tokens]
    else:
        rows = [(scene.ask(Votes(scene.position, token)), 0) for token in tokens]
        provenance = replace(provenance, compressed=scene.model.live.values.compressed)
    return [{name: votes[name][row] for name in SHARES} for votes, row in rows], provenance


def _count(scene: Scene, candidate: int, versus: int | None) -> Node:
    tokens = [candidate] if versus is None else [candidate, versus]
    (votes, *rivals), provenance = _votes_for(scene, tokens)
    token = scene.candidate(candidate)
    if versus is None:
        finding = scene.say(
            "The logit of {token} is {logit}. Much of that is shared by all tokens and decides "
            "nothing, so compare it with a rival to see who chose it.",
            token=token,
            logit=decimal(float(votes["logits"])),
        )
    else:
        votes = {name: votes[name] - rivals[0][name] for name in SHARES}
        finding = scene.say(
            "The logit of {token} less that of {rival} is {lead}. A positive vote favours "
            "{token}, and a negative one {rival}.",
            token=token,
            rival=scene.candidate(versus),
            lead=decimal(float(votes["logits"])),
        )
    parts = np.column_stack([votes["heads"], votes["mlps"]])  # [block, each head then the MLP]
    return [
        p(".finding")[finding],
        div(".beside-grid")[
            div[_grid(scene, parts)],
            div(".vote-count")[_totals(scene, votes), _loudest(scene, parts)],
        ],
        p(".muted.small")[
            scene.say(
                "A vote is what a part writes straight into the logit, with the final LayerNorm’s "
                "scale held fixed. A part can also matter by feeding later parts: switch it off "
                "to see that."
            )
        ],
        chips(
            scene,
            (provenance, scene.say("the votes")),
            (calculated(provenance), scene.say("their sums")),
        ),
    ]


def _signed(value: float, digits: int = 2) -> str:
    return "+" * (round(value, digits) > 0) + decimal_text(value, digits)


def _part(parts: Floats, block: int, column: int) -> Part:
    return Part("head", block, column) if column < parts.shape[1] - 1 else Part("mlp", block)


@cache
def _opens(part: Part) -> str:
    within = {"head": part.head + 1, "open": None} if part.kind == "head" else {"open": "mlp"}
    return fragment(block=part.block + 1, **within, section="path")


def _grid(scene: Scene, parts: Floats) -> Node:
    limit, off = float(np.abs(parts).max()), scene.run.off
    switched_off, comma = scene.say("switched off"), scene.say(", ")

    def vote(block: int, column: int, value: float) -> Markup:
        part = _part(parts, block, column)
        name = head_words(scene, block, column) if part.kind == "head" else part_name(scene, part)
        silent = bool(silencer(off, part))
        printed = _signed(value, 1 if abs(value) < 9.95 else 0) if abs(value) >= 0.05 else ""
        return cell(
            comma.join(
                [name, switched_off if silent else f"\u2066{printed or _signed(value)}\u2069"]
            ),
            _opens(part),
            isolated(printed),
            first=block == column == 0,
            classes="vote" + " negative" * (value < 0),
            silent=silent,
            share=(abs(value) / (limit or 1)) ** 0.5,  # or one loud part would hide all the others
        )

    rows = [
        [vote(block, column, value) for column, value in enumerate(row)]
        for block, row in enumerate(parts.tolist())
    ]
    return [
        head_grid(scene, scene.say("Each part’s vote. Each opens in the path."), rows, ["MLP"]),
        p(".vote-scale", dir="ltr")[decimal(-limit), span, isolated(_signed(limit))],
        p(".muted.small")[scene.say("The last column is each block’s MLP.")],
    ]


def _totals(scene: Scene, votes: Arrays) -> Element:
    names = {
        "embedding": scene.say("The embedding"),
        "heads": scene.say("All heads"),
        "mlps": scene.say("All MLPs"),
        "biases": scene.say("The biases"),
    }
    sums = {key: float(votes[key].sum()) for key in names}
    limit, total = max(map(abs, sums.values())), sum(sums.values())
    return table(".table")[
        tbody[
            [
                tr[
                    th(scope="row")[names[key]],
                    td[signed_bar(value, limit)],
                    td(data_vote=repr(value))[isolated(_signed(value))],
                ]
                for key, value in sums.items()
            ]
        ],
        tfoot[
            tr[
                th(scope="row", colspan=2)[scene.say("Total")],
                td(data_total=repr(total))[isolated(_signed(total))],
            ]
        ],
    ]


def _loudest(scene: Scene, parts: Floats) -> Node:
    limit = float(np.abs(parts).max())

    def line(index: int) -> Element:
        part, value = _part(parts, *divmod(index, parts.shape[1])), float(parts.flat[index])
        return li[
            view_link(scene, _opens(part))[part_name(scene, part)],
            signed_bar(value, limit),
            span[isolated(_signed(value))],
        ]

    return [
        h3[scene.say("The loudest voices")],
        ol[map(line, largest_terms(parts.ravel(), LOUDEST))],
    ]


def worth_trying(scene: Scene) -> Node:
    story, rivals = scene.prompts.story, scene.prompts.rivals
    words = scene.say(
        "After {story}, which heads prefer {word} to {rival}, and which disagree?",
        story=quoted(scene, story),
        word=quoted(scene, rivals[0]),
        rival=quoted(scene, rivals[1]),
    )
    candidate, versus = (scene.model.tokenizer.encode(word)[0] for word in rivals)
    view = model_view(scene, story, off=None, section="votes", candidate=candidate, versus=versus)
    return example(scene, words, view)


TOOL = Tool(
    translatable("Votes"),
    translatable("Who voted for this token?"),
    translatable(
        "The final stream is a sum: the embedding, plus what every head and every MLP "
        "added. So a logit splits into one vote from each of them, and one more for the "
        "biases."
    ),
    worth_trying,
    (ballot,),
)
