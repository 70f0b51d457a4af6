"""Each kind of head against depth: the measured scores beside the course example's design."""

import numpy as np
from htpy import (
    Element,
    Node,
    details,
    div,
    figcaption,
    figure,
    h3,
    li,
    path,
    span,
    summary,
    svg,
    table,
    tbody,
    th,
    tr,
    ul,
)
from markupsafe import Markup

from tpath_browser.analysis.heads import KINDS
from tpath_browser.model.provenance import ILLUSTRATIVE, Provenance
from tpath_browser.model.weights import Floats
from tpath_browser.sources.example.course import course_example
from tpath_browser.ui.numbers import decimal_text
from tpath_browser.ui.provenance import chips, measured
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.head_kinds import kind_name
from tpath_browser.ui.widgets.tables import column_heads

SIZE = 100  # of the drawing, which is stretched to fit


def plots(scene: Scene) -> Node:
    designed, model = course_example(scene.language.code).design.clarity, scene.model_name
    keys = {
        "best": scene.say("Best head of each block in {model}", model=model),
        "every": scene.say("Its other heads"),
        "needed": scene.say("Score that earns the name"),
        "designed": scene.say("The course example’s designed clarity*"),
    }
    return [
        h3[scene.say("At what depth does each kind live?")],
        ul(".depth-keys")[[li[_key(name), words] for name, words in keys.items()]],
        div(".depth-plots")[[_plot(scene, kind, designed.get(kind)) for kind in KINDS]],
        details[summary[scene.say("The same as a table")], _table(scene, designed)],
        chips(scene, scores_claim(scene), (ILLUSTRATIVE, scene.say("the designed curves"))),
    ]


def _key(name: str) -> Element:
    line = "M4 4h0m8 0h0m8 0h0" if name == "every" else "M0 4h24"
    return svg(viewBox="0 0 24 8", aria_hidden="true")[path(class_=name, d=line)]


def _points(scores: Floats) -> list[str]:
    """For scores by block, or by block and head."""
    rows = SIZE * (1 - np.clip(scores.reshape(len(scores), -1), 0, 1))
    across = np.linspace(0, SIZE, len(rows)).tolist()
    return [f"{x:.1f} {y:.0f}" for x, row in zip(across, rows.tolist(), strict=True) for y in row]


def _plot(scene: Scene, kind: str, designed: Floats | None) -> Element:
    scores = scene.model.head_scores[kind]
    best = scores.max(axis=1)
    peak = scene.say("peaks in block {block}", block=int(best.argmax()) + 1)
    lines = {
        "needed": f"M0 {SIZE * (1 - KINDS[kind].earned_at):.0f}H{SIZE}",
        "every": "".join(f"M{point}h0" for point in _points(scores)),
        "designed": "M" + "L".join(_points(designed)) if designed is not None else "",
        "best": "M" + "L".join(_points(best)),
    }
    return figure(data_depth_of=kind)[
        figcaption[kind_name(scene, kind), span(".muted")[peak]],
        div(".scores", aria_hidden="true")[span[1], span[0]],
        svg(viewBox=f"0 0 {SIZE} {SIZE}", preserveAspectRatio="none", aria_hidden="true")[
            [path(class_=name, d=line) for name, line in lines.items() if line]
        ],
        div(".depths", aria_hidden="true")[span[1], span[scene.say("blocks")], span[len(scores)]],
    ]


def _table(scene: Scene, designed: dict[str, Floats]) -> Node:
    def line(name: Node, values: Floats, star: str = "") -> Element:
        cells = "".join(
            f'<td dir="ltr">{decimal_text(value)}{star}</td>' for value in values.tolist()
        )
        return tr(class_={"muted": bool(star)})[th(scope="row")[name], Markup(cells)]

    lines = []
    for kind in KINDS:
        lines.append(line(kind_name(scene, kind), scene.model.head_scores[kind].max(axis=1)))
        if kind in designed:
            name = scene.say("{kind}, as designed", kind=kind_name(scene, kind))
            lines.append(line(name, designed[kind], "*"))
    blocks = max(len(values) for values in (*designed.values(), scene.model.head_scores["self"]))
    name = scene.say("The best score in each block")
    return div(".scrolls", tabindex="0", role="group", aria_label=name)[
        table(".table.by-depth")[
            column_heads([scene.say("Block"), *range(1, blocks + 1)]),
            tbody[lines],
        ]
    ]


def scores_claim(scene: Scene) -> tuple[Provenance, str]:
    return measured(scene), scene.say("the whole model’s scores on test sentences")
