"""One neuron as a point on GELU's curve."""

import numpy as np
from htpy import Element, circle, div, figure, path, polyline, span, svg

from tpath_browser.model.equations import gelu
from tpath_browser.ui.numbers import decimal, decimal_text
from tpath_browser.ui.scene import Scene

WIDTH, HEIGHT, MARGIN = 300, 150, 8
LEAST_REACH = 3
SAMPLES = 81


def gelu_curve(scene: Scene, x: float) -> Element:
    reach = max(LEAST_REACH, int(abs(x)) + 1)
    inputs = np.append(np.linspace(-reach, reach, SAMPLES), [0, x])
    outputs = gelu(inputs)
    across = np.interp(inputs, [-reach, reach], [MARGIN, WIDTH - MARGIN]).round(1).tolist()
    down = np.interp(outputs, [-reach / 10, reach], [HEIGHT - MARGIN, MARGIN]).round(1).tolist()
    *curve, (x0, y0), (x1, y1) = zip(across, down, strict=True)
    words = scene.say(
        "GELU’s curve, with this neuron at input {x} and output {y}.",
        x=decimal_text(x),
        y=decimal_text(float(outputs[-1])),
    )
    return figure(".neuron-curve", dir="ltr")[
        svg(viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label=words)[
            path(".axis", d=f"M0 {y0}H{WIDTH}M{x0} 0V{HEIGHT}"),
            polyline(points=" ".join(f"{a},{b}" for a, b in curve)),
            path(".guide", d=f"M{x1} {y0}V{y1}H{x0}"),
            circle(cx=str(x1), cy=str(y1), r=5),
        ],
        div(aria_hidden="true")[[span[decimal(tick, 0)] for tick in (-reach, 0, reach)]],
    ]
