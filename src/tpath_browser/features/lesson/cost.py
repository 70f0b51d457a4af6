"""The course sentence split schematically, and by the real tokenizer in both languages."""

from collections.abc import Sequence

from htpy import Node, b, div, p, span

from tpath_browser.model.provenance import ILLUSTRATIVE
from tpath_browser.sources.example.sentences import SENTENCES
from tpath_browser.ui.labels import token_labels, word_spans
from tpath_browser.ui.numbers import decimal, isolated
from tpath_browser.ui.provenance import chips, measured
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.tables import sheet
from tpath_browser.ui.widgets.tiles import direction, tile, token_count


def three_splits(scene: Scene) -> Node:
    model, tokenizer = isolated(scene.card.name), scene.tokenizer
    real = {
        lang: [tokenizer.piece(token) for token in tokenizer.encode(sentence.text)]
        for lang, sentence in SENTENCES.items()
    }
    schematic = [token.encode() for token in SENTENCES["ar"].tokens]
    return sheet(
        _split(scene, scene.say("Arabic, as the course example draws it*"), schematic),
        _split(scene, scene.say("Arabic, as {model} splits it", model=model), real["ar"]),
        _split(scene, scene.say("English, as {model} splits it", model=model), real["en"]),
        chips(
            scene,
            (ILLUSTRATIVE, scene.say("the first split")),
            (measured(scene), scene.say("the other two")),
        ),
    )


def _split(scene: Scene, title: Node, pieces: Sequence[bytes]) -> Node:
    labels, words = token_labels(tuple(pieces)), word_spans(pieces)
    counts = scene.say(
        "{tokens}, {ratio} per word",
        tokens=token_count(scene, len(pieces)),
        ratio=decimal(len(pieces) / len(words), 1),
    )
    return div(".one-split.compact")[
        p[b[title], " ", span(".muted")[counts]],
        div(".words", dir=direction(labels))[
            [span(".tiles")[[tile(labels[at]) for at in word]] for word in words]
        ],
    ]
