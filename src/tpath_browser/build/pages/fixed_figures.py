"""The lesson's fixed figures. They draw on recordings that the open view may not have loaded."""

import math
from collections.abc import Callable

import numpy as np
from htpy import Node, div, span

from tpath_browser.app.link import fragment
from tpath_browser.app.readers import written
from tpath_browser.model.equations import sinusoid
from tpath_browser.model.provenance import ILLUSTRATIVE, calculated
from tpath_browser.model.sampling import Distribution, Ranking, distribution
from tpath_browser.model.weights import Floats
from tpath_browser.sources.example.course import course_example
from tpath_browser.sources.example.sentences import (
    PUBLISHED,
    PUBLISHED_SHARES,
    PUBLISHED_TEMPERATURE,
    PUBLISHED_TOP_K,
    SENTENCES,
)
from tpath_browser.ui.labels import candidate_label
from tpath_browser.ui.numbers import decimal, decimal_text, percent
from tpath_browser.ui.provenance import chips
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.figures import strip
from tpath_browser.ui.widgets.tables import line, listing, remark, sheet

SceneFor = Callable[[str], Scene]
MOST_POSITIONS = 24  # more would weigh on the first view
PICTURED_COLUMNS = 256


def recording_of(text: str, scene_for: SceneFor) -> Scene | None:
    """The model on a text, if a student can see that with no download."""
    scene = scene_for(fragment(text=text))
    return scene if scene.run.complete and not scene.state.problems else None


def _as_published(ranking: Ranking) -> Distribution:
    return distribution(ranking, PUBLISHED_TEMPERATURE, PUBLISHED_TOP_K)


def _course_shares(lang: str) -> Distribution:
    run = course_example(lang).begin(())
    return _as_published(run.rankings[len(run.ids) - 1])


def published_gaps() -> Floats:
    """Our shares less the paper's, in percentage points."""
    return 100 * (_course_shares("en").probabilities - np.array(PUBLISHED_SHARES))


def published_shares(scene: Scene, scene_for: SceneFor) -> Node:
    ours, own = _course_shares("en"), SENTENCES[scene.language.code]
    pieces = [piece.encode() for piece in SENTENCES["en"].candidates[-1][:PUBLISHED_TOP_K]]
    headings: list[Node] = [
        scene.say("Candidate"),
        scene.say("Published logit ÷ temperature"),
        scene.say("Calculated share"),
        scene.say("Published share"),
    ]
    claims = [
        (PUBLISHED, scene.say("the logits and the published shares")),
        (calculated(PUBLISHED), scene.say("the calculated shares")),
    ]
    rows: list[list[Node]] = []
    for rank, piece in enumerate(pieces):
        logit, shown = ours.ranking.logits[rank], own.candidates[-1][rank].encode()
        stand_in = shown != piece and div[candidate_label(b"", shown), "*"]
        division = f"{decimal_text(logit)} ÷ {written(PUBLISHED_TEMPERATURE)}"
        outcome = f"= {decimal_text(logit / PUBLISHED_TEMPERATURE)}"
        rows.append(
            [
                [stand_in, candidate_label(b"", piece)],
                span(".division", dir="ltr")[span[division], " ", span[outcome]],
                percent(ours.probability(rank), 2),
                percent(PUBLISHED_SHARES[rank], 2),
            ]
        )
    if own.id_provenance.starred:
        claims.append((ILLUSTRATIVE, scene.say("the stand-in words")))
    measured: Node = None
    if recording := recording_of(SENTENCES["en"].text, scene_for):
        theirs = _as_published(recording.ranking())
        if list(map(recording.run.piece, theirs.ranking.ids[: len(pieces)].tolist())) == pieces:
            gap = np.abs(theirs.ranking.logits[: len(pieces)] - ours.ranking.logits[: len(pieces)])
            measured = scene.say(
                "{model} itself, run here, gives {shares}. Its logits are within {gap} of these. "
                "That tool uses the exact form of GELU, and GPT-2 the tanh form.",
                model=scene.model_name,
                shares=scene.say(", ").join(percent(share, 2) for share in theirs.probabilities),
                gap=decimal(np.ceil(100 * gap.max()) / 100),
            )
            claims.append((theirs.ranking.provenance, scene.say("the model’s own shares")))
    return sheet(
        listing(headings, (line(*row) for row in rows), "published"),
        measured and remark(measured),
        chips(scene, *claims),
    )


def position_tables(scene: Scene, scene_for: SceneFor) -> Node:
    longest = max(
        scene.model.card.examples, key=lambda text: len(scene.model.tokenizer.encode(text))
    )
    recording = scene_for(fragment(text=longest))
    learned = recording.trace.embedding.positions[:MOST_POSITIONS]
    every = 2 * math.ceil(learned.shape[1] / PICTURED_COLUMNS / 2)  # even, to take the sines alone
    fixed_title = scene.say("The fixed sinusoid")
    learned_title = scene.say("What {model} learned", model=scene.model_name)
    return sheet(
        div(".position-tables")[
            strip(scene, sinusoid(*learned.shape)[:, ::every], fixed_title, grey=True),
            strip(scene, learned[:, ::every], learned_title, grey=True),
        ],
        remark(
            scene.say(
                "Each row is a position, from 1 at the top to {last}. "
                "Of every {every} numbers of its vector, one is drawn.",
                last=len(learned),
                every=every,
            )
        ),
        chips(
            scene,
            (calculated(), scene.say("the sinusoid")),
            (recording.run.values, scene.say("the learned table")),
        ),
    )


FIGURES = {"published_shares": published_shares, "position_tables": position_tables}
