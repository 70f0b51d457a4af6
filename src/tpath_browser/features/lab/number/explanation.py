"""Where the selected number came from, and the trail that led to it."""

from htpy import Node, div, li, nav, ol, p, span

from tpath_browser.analysis.steps import Lookup, Products, Wave
from tpath_browser.app.link import fragment
from tpath_browser.features.arithmetic.worked import number_at, other_weights, step_at
from tpath_browser.features.arithmetic.workings import workings
from tpath_browser.features.lab.number import TRAIL, VALUE
from tpath_browser.features.lab.number.kinds import show_step
from tpath_browser.features.lab.number.names import headline, place, title
from tpath_browser.model.activations import Address
from tpath_browser.model.provenance import calculated
from tpath_browser.ui.provenance import chips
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


def _explanation(scene: Scene, address: Address) -> Node:
    (value, provenance), step = number_at(scene, address), step_at(scene, address)
    lines = workings(scene, step, address)
    approximate = address.activation.step == "matrix" and other_weights(scene)
    # The model's 32-bit arithmetic may end a digit away from a calculator's.
    worked_out = lines and lines[-1].pieces and not approximate
    result = headline(lines[-1].result if worked_out else value, address, provenance)
    claims = [(provenance, scene.say("the values"))]
    if address.activation.step == "matrix" and provenance != scene.run.values:
        claims = [(provenance, scene.say("the logit")), (scene.run.values, scene.say("its input"))]
    if approximate:
        claims.append((scene.model.live.values, scene.say("the matrices")))
    if isinstance(step, Wave):
        claims = [(provenance, scene.say("the wave"))]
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
        approximate
        and p(".notice")[
            scene.say(
                "This number came from the exact weights. The working below has the compressed "
                "copy that you loaded, so its last digits may differ."
            )
        ],
        show_step(scene, step, address, lines),
        chips(scene, *claims),
        p[
            view_link(scene, fragment(code=address.activation.stage, value=None, section="python"))[
                scene.say("See the Python for this step")
            ]
        ],
    ]
