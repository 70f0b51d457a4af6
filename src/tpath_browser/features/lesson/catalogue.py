"""The kinds of head: each as it is designed, and the model's best real head of that kind."""

import numpy as np
from htpy import Element, Node, div, h4, img, li, p, ul

from tpath_browser.analysis.heads import KINDS
from tpath_browser.app.link import fragment
from tpath_browser.features.stages.attention import depth_bars
from tpath_browser.model.provenance import ILLUSTRATIVE, calculated
from tpath_browser.sources.example.course import course_example, course_trace
from tpath_browser.sources.example.heads import DESIGNED_KINDS, PEAK_BLOCKS
from tpath_browser.ui.numbers import decimal
from tpath_browser.ui.provenance import chips, measured
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets import pictures
from tpath_browser.ui.widgets.controls import model_view, view_link
from tpath_browser.ui.widgets.head_kinds import designed_head_name, kind_definition, marked_name
from tpath_browser.ui.widgets.tables import sheet


def heads(scene: Scene) -> Node:
    return sheet(
        ul(".catalogue")[[_kind(scene, kind) for kind in KINDS], _unclear(scene)],
        chips(
            scene,
            (ILLUSTRATIVE, scene.say("the pictures")),
            (calculated(ILLUSTRATIVE), scene.say("clarity")),
            (measured(scene), scene.say("the scores, on test sentences")),
        ),
    )


def best_head(scene: Scene, kind: str) -> tuple[int, int, float]:
    """The block, head and score of the model's best head of a kind."""
    scores = scene.model.head_scores[kind]
    block, head = divmod(int(scores.argmax()), scores.shape[1])
    return block, head, float(scores[block, head])


def real_head_view(scene: Scene, kind: str) -> str:
    block, head, _ = best_head(scene, kind)
    prompts = scene.prompts
    telling = {"syntax": prompts.agreement, "induction": prompts.repeats}
    telling |= dict.fromkeys(("broad", "decay"), prompts.story)  # the others show on any text
    return model_view(scene, telling.get(kind), block=block + 1, head=head + 1, section="attention")


def designed_head_view(block: int, head: int) -> str:
    return fragment(source="course", block=block + 1, head=head + 1, section="attention")


def _designed(scene: Scene, block: int, head: int, words: Node) -> tuple[Node, Node]:
    pattern = course_trace(scene.language.code).blocks[block].pattern[head]
    picture = pictures.shaded(np.sqrt(pattern), "attention")
    return img(src=picture, alt=""), view_link(scene, designed_head_view(block, head))[words]


def _kind(scene: Scene, kind: str) -> Element:
    if kind in DESIGNED_KINDS:
        head, block = DESIGNED_KINDS.index(kind), PEAK_BLOCKS[kind]
        words = scene.say(
            "Designed: head {head}, clearest in block {block}", head=head + 1, block=block + 1
        )
        picture, designed = _designed(scene, block, head, words)
        picture = [
            picture,
            depth_bars(course_example(scene.language.code).design.clarity[kind], block),
        ]
    else:
        picture, designed = None, scene.say("Not designed: the six tokens hold no repeat.")
    return li(data_kind=kind)[
        div(".portrait")[picture],
        div[
            h4[marked_name(scene, kind)],
            p[kind_definition(scene, kind)],
            p[designed],
            p[_real(scene, kind)],
        ],
    ]


def _real(scene: Scene, kind: str) -> Node:
    block, head, score = best_head(scene, kind)
    model = scene.model_name
    if score < KINDS[kind].earned_at:
        return scene.say(
            "{model} has none: its best head scores {score}, and one needs {needed} to count.",
            model=model,
            score=decimal(score),
            needed=decimal(KINDS[kind].earned_at),
        )
    words = scene.say(
        "Best in {model}: block {block}, head {head}, score {score}",
        model=model,
        block=block + 1,
        head=head + 1,
        score=decimal(score),
    )
    return view_link(scene, real_head_view(scene, kind))[words]


def _unclear(scene: Scene) -> Element:
    first = DESIGNED_KINDS.index(None)
    words = scene.say(
        "Designed: heads {first} to {last}", first=first + 1, last=len(DESIGNED_KINDS)
    )
    picture, designed = _designed(scene, 0, first, words)
    return li[
        div(".portrait")[picture],
        div[
            h4[designed_head_name(scene, course_example(scene.language.code).design, first)],
            p[scene.say("The weights differ from row to row with no rule that we can name.")],
            p[designed],
        ],
    ]
