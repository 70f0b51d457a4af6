"""One thought in Arabic and in English, as each real tokenizer cuts it."""

from typing import NamedTuple

from htpy import Node, b, div, p, span
from markupsafe import Markup

from tpath_browser.features.lesson import ARABIC, ENGLISH
from tpath_browser.features.lesson.selection import text_box, text_refusal
from tpath_browser.model.provenance import Provenance, calculated
from tpath_browser.sources.example.sentences import SENTENCES
from tpath_browser.sources.models import Model
from tpath_browser.ui.labels import labels_of, word_spans
from tpath_browser.ui.numbers import decimal, isolated, whole
from tpath_browser.ui.provenance import chips
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.tables import line, listing, remark, sheet
from tpath_browser.ui.widgets.tiles import direction, tile, token_count

SHOWN_TOKENS = 60
WINDOW = 1000  # tokens
O200K = Provenance("measured", "o200k_base")


class Cut(NamedTuple):
    name: Markup
    arabic: list[bytes]
    english: list[bytes]


def two_sentences(scene: Scene) -> Node:
    arabic, english = (
        scene.state.get(key, SENTENCES[lang].text)
        for lang, key in (("ar", ARABIC), ("en", ENGLISH))
    )
    refusal = text_refusal(scene, arabic) or text_refusal(scene, english)
    return sheet(
        div(".two-texts")[
            text_box(scene.say("A sentence in Arabic"), ARABIC.name, arabic, 2),
            text_box(scene.say("The same in English"), ENGLISH.name, english, 2),
        ],
        refusal or _comparison(scene, arabic, english),
    )


def _comparison(scene: Scene, arabic: str, english: str) -> Node:
    models: dict[str, Model] = {}
    for model in scene.library.models.values():
        models.setdefault(model.card.tokenizer, model)  # two models may share one
    cuts = [
        Cut(scene.name(model.card.name), *map(model.tokenizer.pieces, (arabic, english)))
        for model in models.values()
    ]
    o200k = scene.library.o200k
    if None in map(o200k.pieces, (arabic, english)):
        scene.wait_for(o200k)
    theirs = [o200k.pieces(text) or [] for text in (arabic, english)]
    cuts.append(Cut(isolated("ChatGPT (o200k_base)"), *theirs))
    tokens = scene.say("the tokens")
    return [
        [_split(scene, cut) for cut in cuts],
        _prices(scene, cuts, len(arabic.split())),
        chips(
            scene,
            *((model.tokens_only.values, tokens) for model in models.values()),
            (O200K, tokens),
            (calculated(), scene.say("the table")),
        ),
    ]


def _split(scene: Scene, cut: Cut) -> Node:
    def tiles(pieces: list[bytes]) -> Node:
        labels = labels_of(tuple(pieces[: SHOWN_TOKENS + 3]))[:SHOWN_TOKENS]
        words = [
            span(".tiles")[[tile(labels[at]) for at in word]]
            for word in word_spans(pieces[:SHOWN_TOKENS])
        ]
        return div(".words", dir=direction(labels))[
            words,
            "…" * (len(pieces) > SHOWN_TOKENS),
            span(".count", dir="auto")[token_count(scene, len(pieces))],
        ]

    return div(".one-split.compact")[
        p[b[cut.name]], div(".two-texts")[tiles(cut.arabic), tiles(cut.english)]
    ]


def _prices(scene: Scene, cuts: list[Cut], words: int) -> Node:
    if not all(cut.arabic and cut.english for cut in cuts):
        return remark(scene.say("Type a sentence in each box to compare them."))
    headings = (
        scene.say("Tokenizer"),
        scene.say("Price of the Arabic, if the English costs 1"),
        scene.say("Arabic words that fit in {size} tokens", size=whole(WINDOW)),
    )
    lines = [
        line(
            cut.name,
            decimal(len(cut.arabic) / len(cut.english)),
            whole(WINDOW * words // len(cut.arabic)),
        )
        for cut in cuts
    ]
    return listing(headings, lines, "prices")
