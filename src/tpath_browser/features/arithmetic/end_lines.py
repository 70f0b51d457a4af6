"""Worked lines for the two ends of the path: before the first block and after the last."""

from htpy import Element

from tpath_browser.app.readers import written
from tpath_browser.features.arithmetic.layer_lines import Layers, norm_line, result
from tpath_browser.features.arithmetic.mathml import fraction, number, operand, power, row
from tpath_browser.features.arithmetic.worked import softmax_pieces, worked
from tpath_browser.model.activations import Address
from tpath_browser.model.sampling import Distribution
from tpath_browser.ui.numbers import decimal, percent
from tpath_browser.ui.provenance import logit_source, shares_source, token_id
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.figures import selectable
from tpath_browser.ui.widgets.vectors import address, selected_token


def embedding_lines(scene: Scene) -> list[Element]:
    at, embedding = scene.position, scene.trace.embedding
    token, place = float(embedding.tokens[at, 0]), float(embedding.positions[at, 0])
    title = scene.say(
        "The id of {token} is {id}. Add its vector E to the vector P of position {position}.",
        token=selected_token(scene),
        id=token_id(scene, scene.run.ids[at]),
        position=at + 1,
    )
    outcome = result(scene, Address("resid_pre", at), token + place)
    return [
        worked("embedding", title, "x_1 = E_1 + P_1", [row(token, "+", operand(place))], outcome)
    ]


def output_lines(scene: Scene, layers: Layers) -> list[Element]:
    at, trace, shares = scene.position, scene.trace, scene.distribution()
    stream, best = trace.blocks[-1].rows(at, at + 1).resid_post[0], int(shares.ranking.ids[0])
    title = scene.say("A last LayerNorm, on the vector that leaves the last block.")
    logit = scene.say(
        "The logit of the best candidate, {candidate}: a dot product with its own token vector.",
        candidate=scene.candidate(best),
    )
    return [
        norm_line(scene, title, "f x", stream, trace.norm_final, address(scene, "ln_final")),
        layers.line(
            logit,
            "l = f · E",
            trace.ln_final[at],
            address(scene, "logit", best),
            outputs=scene.run.config.vocabulary,
            shown=selectable(
                address(scene, "logit", best),
                decimal(
                    shares.ranking.logits[0], 2, starred=logit_source(shares.ranking, 0).starred
                ),
            ),
        ),
        *_sampling(scene, shares, best),
    ]


def _sampling(scene: Scene, shares: Distribution, best: int) -> list[Element]:
    temperature, share = scene.state.t, shares.probability(0)
    starred = shares_source(scene, shares).starred
    outcome = selectable(address(scene, "probability", best), decimal(share, 4, starred=starred))
    if not temperature:
        title = scene.say("At temperature 0 nothing is divided: the best candidate takes it all.")
        return [worked("probability", title, "p = 1", (), outcome)]
    scaled = shares.ranking.logits[: shares.kept] / temperature
    return [
        worked(
            "tempered",
            scene.say("Every logit is divided by the temperature."),
            row("t =", fraction("l", "T")),
            [fraction(number(shares.ranking.logits[0], 2), written(temperature))],
            decimal(scaled[0], 2, starred=logit_source(shares.ranking, 0).starred),
        ),
        worked(
            "probability",
            scene.say(
                "Softmax over the candidates that the filter keeps gives it {share}.",
                share=percent(share, 2),
            ),
            row("p =", fraction("1", row("∑", power("e", "t_j − t")))),
            softmax_pieces(scene, scaled),
            outcome,
        ),
    ]
