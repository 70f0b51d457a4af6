"""The chips that say where a panel's numbers came from."""

from htpy import Element, li, span, ul
from markupsafe import Markup

from tpath_browser.model.provenance import ILLUSTRATIVE, Provenance, calculated
from tpath_browser.model.sampling import Distribution, Ranking
from tpath_browser.ui.numbers import isolated
from tpath_browser.ui.scene import Scene

SIGNS = {"measured": "✓", "published": "¶", "calculated": "=", "illustrative": "*"}


def chips(scene: Scene, *claims: tuple[Provenance, str]) -> Element:
    """One chip for each provenance. A claim is a provenance and the words for what has it."""
    subjects: dict[Provenance, list[str]] = {}
    for provenance, subject in claims:
        subjects.setdefault(provenance, []).append(subject)
    return ul(".chips", aria_label=scene.say("Where these numbers come from"))[
        [_chip(scene, provenance, what) for provenance, what in subjects.items()]
    ]


def _chip(scene: Scene, provenance: Provenance, subjects: list[str]) -> Element:
    return li(".chip", data_provenance=provenance.kind, data_altered=provenance.altered)[
        span(aria_hidden="true")[SIGNS[provenance.kind], " "],
        _origin(scene, provenance),
        provenance.altered and scene.say(" with parts switched off"),
        any(subjects) and [": ", scene.say(", ").join(subjects)],
    ]


def _origin(scene: Scene, provenance: Provenance) -> Markup:
    source = scene.name(provenance.source)
    if provenance.kind == "measured" and provenance.compressed:
        return scene.say("Measured on the compressed copy of {model}", model=source)
    if provenance.kind == "measured":
        return scene.say("Measured on {model}", model=source)
    if provenance.kind == "published":
        return scene.say("Published in {paper}", paper=source)
    if provenance.kind == "illustrative":
        return scene.say("Illustrative")
    if provenance.from_illustrative:
        return scene.say("Calculated from illustrative values*")
    return scene.say("Calculated")


def measured(scene: Scene) -> Provenance:
    """Of the model's tokenizer, sizes and head scores, which are real whatever the run is."""
    return scene.model.tokens_only.values


def token_id(scene: Scene, token: int) -> Markup:
    return isolated(f"{token}" + "*" * scene.run.id_provenance.starred)


def logit_source(ranking: Ranking, rank: int) -> Provenance:
    return ranking.provenance if rank < ranking.sourced else ILLUSTRATIVE


def shares_source(scene: Scene, shares: Distribution) -> Provenance:
    """Of the logits behind these probabilities. Top-p counts them all, even those that it cuts."""
    counted = shares.kept if scene.state.p is None else len(shares.ranking.ids)
    return logit_source(shares.ranking, counted - 1)


def sampling_claims(scene: Scene, shares: Distribution, what: str) -> list[tuple[Provenance, str]]:
    """Where the logits came from, and so where `what` did, which is calculated from them."""
    ranking, outcome = shares.ranking, (calculated(shares_source(scene, shares)), what)
    if ranking.sourced == len(ranking.ids):
        return [(ranking.provenance, scene.say("the logits")), outcome]
    return [
        (ranking.provenance, scene.say("the first {count} logits", count=ranking.sourced)),
        (ILLUSTRATIVE, scene.say("the other logits")),
        outcome,
    ]
