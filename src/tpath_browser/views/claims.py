"""What several panels say alike about where their numbers came from."""

from markupsafe import Markup

from tpath_browser.compute.provenance import ILLUSTRATIVE, Provenance, calculated
from tpath_browser.compute.sampling import Distribution, Ranking
from tpath_browser.views.numbers import isolated
from tpath_browser.views.scene import Scene


def measured(scene: Scene) -> Provenance:
    """Of the model's tokenizer, sizes and head scores, which are real whatever the run is."""
    return Provenance("measured", scene.card.name)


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
