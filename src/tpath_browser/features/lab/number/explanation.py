"""Where the selected number came from, and the trail that led to it."""

from contextlib import suppress

from htpy import Node, div, li, nav, ol, p, span

from tpath_browser.analysis.explain import column_for, explain, explain_probability, rank_of
from tpath_browser.analysis.steps import Lookup, Products, Step
from tpath_browser.app.link import fragment
from tpath_browser.features.lab.number import TRAIL, VALUE
from tpath_browser.features.lab.number.names import figure, headline, place, title
from tpath_browser.features.lab.number.working import show_step
from tpath_browser.model.activations import Address
from tpath_browser.model.provenance import ILLUSTRATIVE, Provenance, calculated
from tpath_browser.ui.provenance import chips, logit_source, shares_source
from tpath_browser.ui.scene import NeedsModel, NotYet, Scene
from tpath_browser.ui.widgets.controls import view_link
from tpath_browser.ui.widgets.glyphs import glyph

CRUMBS = 5


def trail(scene: Scene) -> Node:
    """The way back to the numbers from which the student came to this one."""
    if not (earlier := scene.state[TRAIL]):
        return None
    crumbs = [
        li[view_link(scene, fragment(value=address))[title(scene, address)], glyph("next")]
        for address in earlier
    ]
    if len(crumbs) > CRUMBS:
        crumbs[1 : 2 - CRUMBS] = [li["…", glyph("next")]]
    return nav(".trail", aria_label=scene.say("The trail so far"))[
        view_link(scene, fragment(value=earlier[-1]), "button")[
            glyph("previous"), scene.say("One step back")
        ],
        ol[crumbs],
    ]


def selected(scene: Scene) -> Node:
    address = scene.state[VALUE]
    if address is None:
        return None
    key = address.index if address.activation.of_two_tokens else 0
    if max(address.token, key) >= len(scene.run.ids):  # a drawn token that has yet to be run
        raise NotYet if scene.state.live == "ready" else NeedsModel
    if (
        address.activation.of_the_vocabulary
        and address.index not in scene.ranking(address.token).ids
    ):
        words = scene.say(
            "The course example has no candidate with id {id} at this position.", id=address.index
        )
        return p(".notice.error", role="alert")[words]
    return _explanation(scene, address)


def number_at(scene: Scene, address: Address) -> tuple[float, Provenance]:
    if not address.activation.of_the_vocabulary:
        return scene.trace.value(address), scene.run.values
    ranking = scene.ranking(address.token)
    rank = rank_of(ranking, address.index)
    if address.name == "logit":
        return float(ranking.logits[rank]), logit_source(ranking, rank)
    shares = scene.distribution(address.token)
    source = shares_source(scene, shares) if rank < ranking.sourced else ILLUSTRATIVE
    return shares.probability(rank), source


def _step(scene: Scene, address: Address) -> Step:
    if address.name == "probability":
        return explain_probability(scene.distribution(address.token), scene.state.t, address)
    column = None
    if query := column_for(scene.trace, address):
        if (
            scene.source.has_weights
            and scene.state.live == "ready"
            and scene.run.values.compressed != scene.model.live.values.compressed
        ):
            raise NotYet  # the live run is on its way, and its weights do not fit these values
        with suppress(NeedsModel):  # the step then shows its input, and offers the model
            column = scene.ask(query)
    return explain(scene.trace, address, column)


def _explanation(scene: Scene, address: Address) -> Node:
    (value, provenance), step = number_at(scene, address), _step(scene, address)
    result = headline(value, address, provenance)
    claims = [(provenance, scene.say("the values"))]
    if address.name == "logit" and provenance != scene.run.values:
        claims = [(provenance, scene.say("the logit")), (scene.run.values, scene.say("its input"))]
    if scene.run.config.position_encoding == "sinusoid" and address.name == "position_embedding":
        result, claims = figure(value), [(calculated(), scene.say("the wave"))]
    elif not isinstance(step, Lookup) and not (isinstance(step, Products) and step.right is None):
        claims.append((calculated(provenance), scene.say("the working, rounded for display")))
    unrelated = not scene.source.has_weights and address.activation.step in ("matrix", "token_row")
    return div(data_explains=str(address), data_value=repr(value))[
        div(".explained")[
            p[span(".what")[title(scene, address)], span(".amount")[result]],
            p(".muted")[place(scene, address)],
        ],
        unrelated
        and p(".notice")[
            scene.say(
                "In the course example this number is given, not computed. This is how a real "
                "model gets it."
            )
        ],
        show_step(scene, step, address, result),
        chips(scene, *claims),
        p[
            view_link(scene, fragment(code=address.activation.stage, value=None, section="python"))[
                scene.say("See the Python for this step")
            ]
        ],
    ]
