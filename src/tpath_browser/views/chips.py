"""The chips that say where a panel's numbers came from."""

from htpy import Element, li, span, ul
from markupsafe import Markup

from tpath_browser.compute.provenance import Provenance
from tpath_browser.views.numbers import isolated
from tpath_browser.views.scene import Scene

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
        ": ",
        scene.say(", ").join(subjects),
    ]


def _origin(scene: Scene, provenance: Provenance) -> Markup:
    source = isolated(provenance.source)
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
