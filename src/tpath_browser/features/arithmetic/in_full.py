"""The selected token's whole way from id to probability, with its numbers put in."""

from collections.abc import Iterator
from typing import NamedTuple

from htpy import Element, Node, h3, ol

from tpath_browser.analysis.steps import Overwritten, Products
from tpath_browser.features.arithmetic.worked import (
    number_at,
    other_weights,
    result_of,
    step_at,
    worked,
)
from tpath_browser.features.arithmetic.workings import digits_of, workings
from tpath_browser.features.lesson.selection import selection
from tpath_browser.model.activations import Address
from tpath_browser.model.provenance import calculated
from tpath_browser.ui.numbers import decimal, isolated, percent
from tpath_browser.ui.panels import or_placeholder
from tpath_browser.ui.placeholders import model_offer
from tpath_browser.ui.provenance import chips, sampling_claims, token_id
from tpath_browser.ui.scene import NotYet, Scene
from tpath_browser.ui.widgets.figures import selectable
from tpath_browser.ui.widgets.tables import sheet
from tpath_browser.ui.widgets.vectors import address, selected_token, values_of


class Line(NamedTuple):
    address: Address
    letters: str  # for its formula, so that a number keeps one name from line to line
    title: Node
    followed: int = 0  # the term of its sum that an earlier line worked out
    name: str = ""  # if not its activation's
    before: tuple[tuple[str, Node, Node], ...] = ()  # results on the way: name, title and note


def in_full(scene: Scene) -> Node:
    return sheet(selection(scene, "token", "block", "head"), or_placeholder(scene, _lines))


def _lines(scene: Scene) -> Node:
    block, head = scene.block_index + 1, scene.head_index + 1
    groups = (
        (scene.say("From id to vector"), _embedding),
        (scene.say("Attention in block {block}, head {head}", block=block, head=head), _attention),
        (scene.say("The MLP of block {block}", block=block), _mlp),
        (scene.say("After the last block"), _output),
    )
    numbered, start = [], 1
    for title, lines in groups:
        drawn = [each for line in lines(scene) for each in _drawn(scene, line)]
        numbered += [h3[title], ol(".worked-lines", start=start)[drawn]]
        start += len(drawn)
    reason = scene.say("Lines that multiply by a matrix need the weights to show their terms.")
    matrices = (scene.model.live.values, scene.say("the matrices"))
    return [
        not scene.weights_loaded and model_offer(scene, reason),
        numbered,
        chips(
            scene,
            (scene.run.values, scene.say("the vectors")),
            *([matrices] if scene.weights_loaded else []),
            (calculated(scene.run.values), scene.say("the sums")),
            *sampling_claims(scene, scene.distribution(), scene.say("the probability")),
        ),
    ]


def _drawn(scene: Scene, line: Line) -> Iterator[Element]:
    where, step = line.address, step_at(scene, line.address, doing_without=NotYet)
    *before, working = workings(scene, step, where, line.letters, line.followed)
    for (name, title, aside), each in zip(line.before, before, strict=False):
        yield worked(name, title, each, result_of(scene, where, each), aside)
    value, provenance = number_at(scene, where)
    own = decimal(value, digits_of(where), starred=provenance.starred)
    worked_out = result_of(scene, where, working)
    result: Node = selectable(where, worked_out or own)
    note: Node = isinstance(step, Overwritten) and scene.say("This part is switched off.")
    if isinstance(step, Products) and where.activation.step == "matrix":
        inputs, outputs = len(step.left.values), where.activation.length(scene.run.config, 0)
        note = isolated(f"[{inputs:,}] · [{inputs:,} × {outputs:,}] → [{outputs:,}]")
        if worked_out and other_weights(scene):
            exact = scene.say("With uncompressed weights: {value}", value=selectable(where, own))
            result, note = worked_out, [note, " · ", exact]
    yield worked(line.name or where.name, line.title, working, result, note)


def _embedding(scene: Scene) -> Iterator[Line]:
    title = scene.say(
        "The id of {token} is {id}. Add its vector E to the vector P of position {position}.",
        token=selected_token(scene),
        id=token_id(scene, scene.run.ids[scene.position]),
        position=scene.position + 1,
    )
    yield Line(Address("resid_pre", scene.position), "x_1 E_1 P_1", title, name="embedding")


def _attention(scene: Scene) -> Iterator[Line]:
    key = int(values_of(scene, "weight").argmax())
    grown = scene.block_index > 0 and scene.say("The earlier blocks have added to x since line 1.")
    statistics = (
        ("mean", scene.say("The mean of the vector x that enters this block."), grown),
        ("spread", scene.say("Its spread. The tiny ε keeps it from being 0."), None),
    )
    title = scene.say("LayerNorm centres and scales, then applies its gain γ and bias β.")
    yield Line(address(scene, "ln1"), "u_1 x_1 γ_1 β_1", title, before=statistics)
    title = scene.say("The query of {token}.", token=scene.named(scene.position))
    yield Line(address(scene, "q"), "q_1 u_i W_Q,i b_Q", title)
    title = scene.say(
        "The key of {token}, which gets the most attention, from its own u.", token=scene.named(key)
    )
    yield Line(address(scene, "k", token=key), "k_1 u_i W_K,i b_K", title)
    title = scene.say("The value of {token}.", token=scene.named(key))
    yield Line(address(scene, "v", token=key), "v_1 u_i W_V,i b_V", title)
    title = scene.say("Their dot product: multiply number by number, and add up.")
    yield Line(address(scene, "dot", key), "q·k q_i k_i", title)
    title = scene.say("Scaling keeps vectors of many numbers from giving huge scores.")
    yield Line(address(scene, "scaled", key), "s q·k", title)
    title = scene.say(
        "Subtract the best score, s, from every score, and apply softmax. The shares stay the "
        "same, and the numerator becomes 1."
    )
    yield Line(address(scene, "weight", key), "a s s", title)
    yield Line(address(scene, "z"), "z_1 a_j v_j,1", scene.say("The weights mix the values."), key)
    title = scene.say("The results of all heads stand end to end, and a matrix joins them.")
    own_head = scene.head_index * scene.run.config.head_width
    yield Line(address(scene, "attn_out"), "o_1 z_i W_O,i b_O", title, own_head)
    title = scene.say("The residual connection adds this to the stream.")
    yield Line(address(scene, "resid_mid"), "y_1 x_1 o_1", title)


def _mlp(scene: Scene) -> Iterator[Line]:
    neuron = int(values_of(scene, "mlp_pre").argmax())
    title = scene.say("A second LayerNorm, with its own γ and β.")
    yield Line(address(scene, "ln2"), "w_1 y_1 γ_1 β_1", title)
    title = scene.say("The widening matrix. Neuron {n} comes out highest.", n=neuron + 1)
    yield Line(address(scene, "mlp_pre", neuron), "h w_i W_in,i b_in", title)
    yield Line(
        address(scene, "mlp_post", neuron),
        "g h",
        scene.say("GELU gates that neuron. Its tanh is a key on your calculator."),
    )
    title = scene.say("The narrowing matrix takes in all the neurons.")
    yield Line(address(scene, "mlp_out"), "m_1 g_i W_out,i b_out", title, neuron)
    title = scene.say("The residual connection adds this to the stream.")
    yield Line(address(scene, "resid_post"), "x′_1 y_1 m_1", title)


def _output(scene: Scene) -> Iterator[Line]:
    shares = scene.distribution()
    best = int(shares.ranking.ids[0])
    title = scene.say("A last LayerNorm, on the vector that leaves the last block.")
    yield Line(address(scene, "ln_final"), "f_1 x_1 γ_1 β_1", title)
    title = scene.say(
        "The logit of the best candidate, {candidate}: a dot product with its own token vector.",
        candidate=scene.candidate(best),
    )
    yield Line(address(scene, "logit", best), "l f_i E_i", title)
    title = scene.say(
        "Softmax over the candidates that the filter keeps gives it {share}.",
        share=percent(shares.probability(0), 2),
    )
    if not scene.state.t:
        title = scene.say("At temperature 0 nothing is divided: the best candidate takes it all.")
    divided = ("tempered", scene.say("Every logit is divided by the temperature."), None)
    yield Line(address(scene, "probability", best), "p s s", title, before=(divided,))
