"""Every head's attention on the present prompt, ranked by how well it fits one kind."""

from weakref import WeakKeyDictionary

import numpy as np
from htpy import Element, Node, button, div, h3, li, ol, p, span
from markupsafe import Markup

from tpath_browser.analysis.heads import KINDS, named_heads, ranked_heads
from tpath_browser.analysis.thumbnails import small_patterns, tokens_a_cell
from tpath_browser.app.link import fragment
from tpath_browser.features.lab.atlas import KIND
from tpath_browser.features.lab.atlas.depth import plots, scores_claim
from tpath_browser.features.lab.head_grid import cell, head_grid, head_words
from tpath_browser.features.lab.tool import Tool, example, part_name
from tpath_browser.model.edits import Part, silencer
from tpath_browser.model.trace import Trace
from tpath_browser.sources.source import Design
from tpath_browser.ui.language import translatable
from tpath_browser.ui.numbers import decimal, decimal_text
from tpath_browser.ui.panels import or_placeholder
from tpath_browser.ui.provenance import chips
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets import pictures
from tpath_browser.ui.widgets.controls import model_view, view_link
from tpath_browser.ui.widgets.head_kinds import kind_definition, kind_name
from tpath_browser.ui.widgets.tables import bar

LISTED_HEADS = 8
PHONE_PIXELS = 20  # across a thumbnail; more cells than that must be blended, or some would vanish
MEASURES = {
    "previous": translatable("The score is the mean weight on the token before."),
    "broad": translatable(
        "The score is the share of visible tokens that the weight is in effect spread over."
    ),
    "syntax": translatable(
        "The score is the mean weight from a verb on its subject, or from an object on its verb, "
        "whichever is larger. The test sentences are model-labelled."
    ),
    "rare": translatable(
        "The score is the mean weight on the two earlier tokens with the highest ids."
    ),
    "sink": translatable("The score is the mean weight on the first token."),
    "self": translatable("The score is the mean weight of a token on itself."),
    "decay": translatable(
        "The score is the overlap with weights that shrink by a quarter at each step back."
    ),
    "split": translatable(
        "The score is the weight on the token before inside words, less that weight at the start "
        "of words."
    ),
    "induction": translatable(
        "The score is the mean weight on the token after the earlier copy, in random tokens that "
        "are said twice."
    ),
}
THUMBNAIL = Markup('<img src="{}" alt="">')
_thumbnails: WeakKeyDictionary[Trace, list[list[Markup]]] = WeakKeyDictionary()


def heads(scene: Scene) -> Node:
    kind = scene.state[KIND]
    drawn = (scene.run.values, scene.say("the thumbnails"))
    return [
        div(".row.kind-choices", role="group", aria_label=scene.say("Rank the heads by"))[
            [
                button(
                    ".button", data_set=fragment(kind=each), aria_pressed=str(each == kind).lower()
                )[kind_name(scene, each)]
                for each in KINDS
            ]
        ],
        div(".beside-grid")[div[or_placeholder(scene, _thumbnail_grid)], _ranking(scene, kind)],
        chips(scene, *[drawn] * scene.run.complete, scores_claim(scene)),
    ]


def _pictures(trace: Trace) -> list[list[Markup]]:
    if trace not in _thumbnails:
        # The square root lets a weight that is spread over many tokens still be seen.
        _thumbnails[trace] = [
            [THUMBNAIL.format(pictures.shaded(head, "attention")) for head in np.sqrt(patterns)]
            for patterns in map(small_patterns, trace.blocks)
        ]
    return _thumbnails[trace]


def _thumbnail_grid(scene: Scene) -> Node:
    kind, trace = scene.state[KIND], scene.trace
    if design := scene.source.design:
        scores = np.zeros((trace.config.blocks, trace.config.heads))
        named = np.broadcast_to([designed == kind for designed in design.kinds], scores.shape)
        if kind in design.kinds:
            scores[:, design.kinds.index(kind)] = design.clarity[kind]
        marks = scene.say(
            "A frame marks the head that is designed as this kind, and its bar shows how clear it "
            "is."
        )
    else:
        scores = scene.model.head_scores[kind]
        named = scores >= KINDS[kind].earned_at
        marks = scene.say(
            "The bar under a head is its score, from 0 to 1. A frame marks a head that earns the "
            "name."
        )
    name, switched_off, comma = kind_name(scene, kind), scene.say("switched off"), scene.say(", ")
    star = "*" * scene.run.values.starred

    def thumbnail(block: int, head: int, picture: Markup) -> Markup:
        score, silent = (
            float(scores[block, head]),
            bool(silencer(trace.off, Part("head", block, head))),
        )
        words = [head_words(scene, block, head), *[name] * bool(named[block, head])]
        words += [Markup(decimal_text(score) + star)] * bool(named[block, head] or not star)
        return cell(
            comma.join(words + [switched_off] * silent),
            f"block={block + 1}&head={head + 1}&section=path",
            picture,
            first=block == head == 0,
            classes="thumbnail" + " named" * bool(named[block, head]),
            silent=silent,
            share=max(score, 0),
            more=Markup(f' data-atlas-head="{block + 1}/{head + 1}"'),
        )

    rows = [
        [thumbnail(block, head, picture) for head, picture in enumerate(row)]
        for block, row in enumerate(_pictures(trace))
    ]
    run = tokens_a_cell(len(trace.ids))
    return [
        div(class_={"fine-grained": len(trace.ids) > PHONE_PIXELS})[
            head_grid(scene, scene.say("All heads. Each opens in the path."), rows)
        ],
        p(".muted.small")[
            scene.say(
                "In a thumbnail, rows are queries, columns are keys, and stronger colour is more "
                "weight."
            ),
            " ",
            marks,
            run > 1
            and [
                " ",
                scene.say(
                    "This prompt is long, so keys are added up in runs of {run}, and one query "
                    "stands for each run.",
                    run=run,
                ),
            ],
            bool(trace.off)
            and [
                " ",
                scene.say(
                    "A head that is crossed out is switched off: it still attends, but its "
                    "result is thrown away."
                ),
            ],
        ],
    ]


def _ranking(scene: Scene, kind: str) -> Element:
    scores, earned = scene.model.head_scores[kind], named_heads(scene.model.head_scores, kind)
    model, needed = scene.model_name, decimal(KINDS[kind].earned_at)
    design = scene.source.design
    leave_course = {"source": "model"} if design else {}
    if earned:
        verdict = scene.count(
            "In {model}, {n} head earns this name with a score of at least {needed}.",
            "In {model}, {n} heads earn this name with a score of at least {needed}.",
            len(earned),
            model=model,
            needed=needed,
        )
    else:
        verdict = scene.say(
            "No head of {model} earns this name: that takes a score of {needed}.",
            model=model,
            needed=needed,
        )

    def line(part: Part) -> Element:
        score = float(scores[part.block, part.head])
        opens = view_link(
            scene,
            fragment(**leave_course, block=part.block + 1, head=part.head + 1, section="path"),
        )
        return li(class_={"named": part in earned})[
            opens[part_name(scene, part)], bar(max(score, 0)), span[decimal(score)]
        ]

    return div(".head-ranking")[
        h3[kind_name(scene, kind)],
        p[kind_definition(scene, kind)],
        design and p[_design(scene, design, kind)],
        p[verdict],
        ol[map(line, ranked_heads(scene.model.head_scores, kind)[:LISTED_HEADS])],
        p(".muted.small")[
            scene.say(MEASURES[kind]),
            " ",
            scene.say(
                "A head that weighs all tokens equally scores {score}.",
                score=decimal(float(scene.model.head_scores[f"uniform.{kind}"])),
            ),
        ],
    ]


def _design(scene: Scene, design: Design, kind: str) -> Markup:
    if kind not in design.kinds:
        return scene.say("The course example has no such head, since its sentence repeats nothing.")
    return scene.say(
        "In the course example, head {head} of every block is designed to do this. The list below "
        "is of the real model.",
        head=design.kinds.index(kind) + 1,
    )


def worth_trying(scene: Scene) -> Node:
    if named_heads(scene.model.head_scores, "induction"):
        words = scene.say(
            "Give the model a list that repeats itself. A short stripe appears in the induction "
            "heads: each repeated word looks up what followed it the first time."
        )
        kind, text = "induction", scene.prompts.repeats
    else:
        words = scene.say(
            "{model} has no induction head, the kind that copies a repeated list. Look instead "
            "for the heads that attend to the previous token: a stripe just below the diagonal.",
            model=scene.model_name,
        )
        kind, text = "previous", scene.prompts.story
    return example(scene, words, model_view(scene, text, off=None, section="atlas", kind=kind))


TOOL = Tool(
    translatable("Head atlas"),
    translatable("What does each head look at?"),
    translatable(
        "The head atlas shows every head’s attention on the present prompt. Nobody told "
        "the heads what to do, yet some settle into habits that can be measured. Choose a "
        "kind to rank them by, and select a head to open it in the path."
    ),
    worth_trying,
    (
        heads,
        plots,
    ),
)
