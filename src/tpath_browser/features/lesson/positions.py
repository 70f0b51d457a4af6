"""The selected position as a sinusoid, beside the vector that the model learned for it."""

from htpy import Node, div, ol

from tpath_browser.analysis.steps import Wave
from tpath_browser.features.arithmetic.worked import worked
from tpath_browser.features.arithmetic.workings import wave
from tpath_browser.features.lesson.selection import selection
from tpath_browser.model.activations import Address
from tpath_browser.model.edits import POSITIONS
from tpath_browser.model.equations import sinusoid
from tpath_browser.model.provenance import calculated
from tpath_browser.ui.numbers import decimal
from tpath_browser.ui.panels import or_placeholder
from tpath_browser.ui.placeholders import model_offer
from tpath_browser.ui.provenance import chips
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.figures import strip
from tpath_browser.ui.widgets.tables import sheet


def sinusoid_and_learned(scene: Scene) -> Node:
    at, width = scene.position, scene.run.config.width
    title = scene.say(
        "The sinusoid of position {position} (the formula counts from 0, so pos = {pos})",
        position=at + 1,
        pos=at,
    )
    claims = [(calculated(), scene.say("the sinusoid"))]
    if scene.run.trace and scene.run.config.position_encoding == "learned":
        claims.append((scene.run.values, scene.say("the learned vector")))
    ends = (
        (scene.say("Near the left end the wave is fast."), wave(Wave(at, 2, width))),
        (scene.say("At the right end it has hardly begun."), wave(Wave(at, width - 2, width))),
    )
    lines = [worked("sinusoid", words, end, decimal(end.result, end.digits)) for words, end in ends]
    return sheet(
        selection(scene, "token"),
        strip(scene, sinusoid(at + 1, width)[at], title, grey=True),
        div[or_placeholder(scene, _learned)],
        ol(".worked-lines.unnumbered")[lines],
        chips(scene, *claims),
    )


def _learned(scene: Scene) -> Node:
    if scene.run.config.position_encoding == "sinusoid":
        return model_offer(scene, scene.say("The course example has no learned positions."))
    title = scene.say("What {model} learned for that position", model=scene.model_name)
    if POSITIONS in scene.run.off:
        title = scene.say("Positions are switched off, so this vector is all zeros.")
    values = (scene.run.trace or scene.trace).embedding.positions[scene.position]
    return strip(scene, values, title, Address("position_embedding", scene.position), grey=True)
