"""A scene's number with its step, and a working as the chapter and the drawer print it."""

from htpy import Element, Node, div, li, span
from markupsafe import Markup

from tpath_browser.analysis.explain import column_for, explain, explain_probability, rank_of
from tpath_browser.analysis.steps import Step
from tpath_browser.features.arithmetic.mathml import math
from tpath_browser.features.arithmetic.workings import Working
from tpath_browser.model.activations import Address
from tpath_browser.model.provenance import ILLUSTRATIVE, Provenance, calculated
from tpath_browser.ui.numbers import decimal
from tpath_browser.ui.provenance import logit_source, shares_source
from tpath_browser.ui.scene import NeedsModel, NotYet, Scene


def number_at(scene: Scene, address: Address) -> tuple[float, Provenance]:
    activation = address.activation
    if activation.step == "position_row" and scene.run.config.position_encoding == "sinusoid":
        return scene.trace.value(address), calculated()
    if not activation.of_the_vocabulary:
        return scene.trace.value(address), scene.run.values
    ranking = scene.ranking(address.token)
    rank = rank_of(ranking, address.index)
    if activation.step == "matrix":
        return float(ranking.logits[rank]), logit_source(ranking, rank)
    shares = scene.distribution(address.token)
    source = shares_source(scene, shares) if rank < ranking.sourced else ILLUSTRATIVE
    return shares.probability(rank), source


def step_at(scene: Scene, address: Address, doing_without: type[NotYet] = NeedsModel) -> Step:
    """Where asking for its weights raises `doing_without`, the step has only its input."""
    if address.activation.of_the_vocabulary and address.activation.step == "softmax":
        return explain_probability(scene.distribution(address.token), scene.state.t, address)
    query = column_for(scene.trace, address)
    try:
        return explain(scene.trace, address, scene.ask(query) if query else None)
    except doing_without:
        return explain(scene.trace, address)


def other_weights(scene: Scene) -> bool:
    """A recording was made with the exact weights, and those at hand are the compressed ones."""
    compressed = scene.run.values.compressed
    return scene.weights_loaded and compressed != scene.model.live.values.compressed


def result_of(scene: Scene, address: Address, working: Working) -> Markup | None:
    """What the printed numbers give. One on the way to a number has the star of its input."""
    source = address.named(address.activation.inputs[0]) if working.name else address
    starred = number_at(scene, source)[1].starred
    return decimal(working.result, working.digits, starred=starred) if working.pieces else None


def written_out(working: Working, result: Node) -> Node:
    """The formula, then the same with its numbers put in, and what they come to."""
    equals = math("=") if working.pieces else None
    return [
        div(".formula", dir="ltr")[math(working.formula)],
        result
        and div(".filled", dir="ltr")[
            map(math, working.pieces), span(".equals")[equals, span(".result")[result]]
        ],
    ]


def worked(name: str, title: Node, working: Working, result: Node, note: Node = None) -> Element:
    return li(".worked", data_line=name)[
        div(".what")[title], written_out(working, result), note and div(".aside")[note]
    ]
