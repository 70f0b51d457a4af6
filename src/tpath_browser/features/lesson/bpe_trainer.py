"""A small byte-pair encoding that the student trains on a paragraph."""

from functools import lru_cache
from itertools import accumulate

from htpy import Node, div, h4, span
from markupsafe import Markup

from tpath_browser.features.lesson import CORPUS, MERGES
from tpath_browser.features.lesson.selection import action, slider, text_box, text_refusal, within
from tpath_browser.model.bpe import BYTES, Training
from tpath_browser.model.provenance import calculated
from tpath_browser.ui.labels import candidate_label, labels_of
from tpath_browser.ui.numbers import isolated, whole
from tpath_browser.ui.provenance import chips
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.tables import remark, sheet
from tpath_browser.ui.widgets.tiles import face, readings, tile, tile_row

ARABIC_PARAGRAPH = (
    "تصوير البيانات يمكّن المستخدمين من فهم الأرقام. يساعد الرسم الباحثين والمهندسين والمعلمين "
    "على قراءة البيانات، ويساعد المبرمجين على شرح النتائج للمستخدمين. وفي الجامعة يطلب المعلمون "
    "من الدارسين رسم البيانات ثم شرح الرسم للحاضرين."
)
ENGLISH_PARAGRAPH = (
    "Data visualization empowers users to see what the numbers are saying. Drawing the data helps "
    "the teachers and the engineers in reading it, and helps the programmers in explaining the "
    "results to the users. In the lecture, the students are drawing the data themselves."
)
SHOWN_TOKENS, SHOWN_BYTES = 160, 1500

_trained = lru_cache(maxsize=2)(Training)


def trainer(scene: Scene) -> Node:
    text = scene.state.get(CORPUS, ARABIC_PARAGRAPH)
    return sheet(
        text_box(scene.say("The paragraph to learn from"), "corpus", text, 3),
        div(".row")[
            action(scene.say("An Arabic paragraph"), corpus=ARABIC_PARAGRAPH, merges=None),
            action(scene.say("An English paragraph"), corpus=ENGLISH_PARAGRAPH, merges=None),
        ],
        text_refusal(scene, text) or _outcome(scene, _trained(text)),
    )


def _outcome(scene: Scene, training: Training) -> Node:
    merges, notice = within(scene, MERGES, len(training.rules), len(training.rules))
    learned, pieces = training.learned[:merges], training.split(merges)
    newest = learned[-1] if learned else None
    starts = accumulate(map(len, pieces[: SHOWN_TOKENS + 3]), initial=0)
    first = tuple(
        piece
        for piece, start in zip(pieces[: SHOWN_TOKENS + 3], starts, strict=False)
        if start < SHOWN_BYTES
    )
    labels = labels_of(first)[:SHOWN_TOKENS]
    paragraph = [
        tile(label, marked=piece == newest) for label, piece in zip(labels, pieces, strict=False)
    ]
    return [
        slider(scene.say("Merges learned"), "merges", merges, len(training.rules)),
        notice,
        not training.rules
        and remark(scene.say("No pair of bytes comes twice here, so there is nothing to learn.")),
        readings(
            (scene.say("Vocabulary"), isolated(f"{BYTES} + {merges} = {BYTES + merges}")),
            (scene.say("Bytes"), whole(sum(map(len, pieces)))),
            (scene.say("Tokens"), whole(len(pieces))),
        ),
        bool(learned) and _learned(scene, training, learned),
        h4[scene.say("The paragraph in these pieces")],
        div(".compact")[tile_row(labels, [paragraph, len(pieces) > len(labels) and "…"])],
        chips(scene, (calculated(), scene.say("everything here, from the paragraph above"))),
    ]


def _learned(scene: Scene, training: Training, learned: list[bytes]) -> Node:
    labels = [candidate_label(b"", piece) for piece in learned]
    tiles = [
        tile(
            face(label) + Markup(span(".id", dir="ltr")[f"×{rule.uses}"]),
            marked=number == len(learned),
        )
        for number, (label, rule) in enumerate(zip(labels, training.rules, strict=False), start=1)
    ]
    return [
        h4[scene.say("The pieces learned, in order, and how often each pair stood in the text")],
        div(".learned")[tile_row(labels, tiles)],
    ]
