"""Neurons as points on GELU's curve."""

import numpy as np
from htpy import Element, circle, path, polyline, svg, text

from tpath_browser.model.equations import gelu
from tpath_browser.model.weights import Floats
from tpath_browser.ui.numbers import decimal_text
from tpath_browser.ui.scene import Scene

ORIGIN_X, ORIGIN_Y, SPAN = 120, 112, 105  # in a picture of 240 × 140
LEAST_REACH = 3
SAMPLES = 81


def gelu_curve(scene: Scene, inputs: Floats) -> Element:
    """The curve over the range of these inputs, with a dot for each and its way to the axes."""
    reach = max(LEAST_REACH, int(np.ceil(np.abs(inputs).max())))

    def points(x: Floats) -> list[tuple[str, str]]:
        places = zip(ORIGIN_X + SPAN * x / reach, ORIGIN_Y - SPAN * gelu(x) / reach, strict=True)
        return [(f"{across:.1f}", f"{down:.1f}") for across, down in places]

    name = scene.say(
        "The curve of GELU: flat near 0 for negative inputs, rising for positive ones."
    )
    return svg(".gelu-curve", viewBox="0 0 240 140", role="img", aria_label=name)[
        path(d=f"M8 {ORIGIN_Y}H232M{ORIGIN_X} 6V118"),
        polyline(points=" ".join(map(",".join, points(np.linspace(-reach, reach, SAMPLES))))),
        [path(".guide", d=f"M{x} {ORIGIN_Y}V{y}H{ORIGIN_X}") for x, y in points(inputs)],
        [circle(cx=x, cy=y, r="3.5") for x, y in points(inputs)],
        [text(x=ORIGIN_X + SPAN * end, y=134)[decimal_text(end * reach, 0)] for end in (-1, 0, 1)],
        text(x=60, y=40)["GELU"],
    ]
