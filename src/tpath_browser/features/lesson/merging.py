"""The model's real tokenizer on any text, and the merges that build one word's tokens."""

import heapq
from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from htpy import Node, b, button, div, h4, p

from tpath_browser.app.link import fragment
from tpath_browser.app.prompt import prompt_text
from tpath_browser.features.lesson import CHUNK, MERGE, SPLIT
from tpath_browser.features.lesson.selection import slider, text_box, text_refusal, within
from tpath_browser.features.stages.respelling import look_alikes, respelling
from tpath_browser.model.provenance import calculated
from tpath_browser.model.tokenizer import Merge, Tokenizer
from tpath_browser.ui.labels import Label, labels_of, word_spans
from tpath_browser.ui.numbers import whole
from tpath_browser.ui.provenance import chips, measured
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.paging import page_of_words, pager, step_button, window
from tpath_browser.ui.widgets.tables import remark, sheet
from tpath_browser.ui.widgets.tiles import direction, face, tally, tile, tile_row, word_group

TOKENS_A_PAGE = 60  # and the most that are shown of one word
PIECES_IN_VIEW = 48


class Word(NamedTuple):
    chunks: tuple[bytes, ...]  # no merge crosses from one to the next
    ids: tuple[int, ...]


@lru_cache(maxsize=2)
def _words(text: str, tokenizer: Tokenizer) -> list[Word]:
    parts, ids = [chunk.encode() for chunk in tokenizer.chunks(text)], tokenizer.encode(text)
    lengths = {token: len(tokenizer.piece(token)) for token in set(ids)}
    token_ends = list(accumulate(map(lengths.__getitem__, ids)))
    cuts = [bisect_right(token_ends, end) for end in accumulate(map(len, parts), initial=0)]
    return [
        Word(tuple(parts[span.start : span.stop]), tuple(ids[cuts[span.start] : cuts[span.stop]]))
        for span in word_spans(parts)
    ]


@lru_cache(maxsize=2)
def _merges(word: Word, tokenizer: Tokenizer) -> list[Merge]:
    """The merges of all a word's chunks by rank, with offsets from the start of the word."""
    starts = accumulate(map(len, word.chunks), initial=0)
    by_chunk = [
        [merge._replace(offset=start + merge.offset) for merge in tokenizer.merges(chunk)]
        for start, chunk in zip(starts, word.chunks, strict=False)
    ]
    return list(heapq.merge(*by_chunk))


def playground(scene: Scene) -> Node:
    prompt = prompt_text(scene.state, scene.model)
    text = scene.state.get(SPLIT, prompt)
    name = scene.say("Type any text, and {model} splits it", model=scene.model_name)
    follow = (
        text != prompt
        and button(".button", type="button", data_action="split-the-prompt")[
            scene.say("Use the path’s text")
        ]
    )
    return sheet(
        text_box(name, "split", text, 2), follow, text_refusal(scene, text) or _split(scene, text)
    )


def _split(scene: Scene, text: str) -> Node:
    words = _words(text, scene.model.tokenizer)
    if not words:
        return remark(scene.say("There is no text to split yet."))
    sizes = [len(word.ids) for word in words]
    most_split = max(page_of_words(sizes, 0, TOKENS_A_PAGE), key=sizes.__getitem__)
    chosen, notice = within(scene, CHUNK, most_split + 1, len(words))
    shown = page_of_words(sizes, chosen - 1, TOKENS_A_PAGE)
    pieces = {
        token: scene.model.tokenizer.piece(token) for word in words for token in set(word.ids)
    }
    return [
        respelling(scene, text),
        look_alikes(scene, text, lambda plain: {"data-set": fragment(split=plain)}),
        tally(scene, [pieces[token] for word in words for token in word.ids]),
        _word_buttons(scene, words, shown, chosen - 1),
        pager(scene, shown, len(words), "chunk", merge=None),
        notice,
        h4[scene.say("How the chosen word is merged")],
        _stepper(scene, words[chosen - 1]),
        chips(
            scene,
            (measured(scene), scene.say("tokens, ids and merges")),
            (calculated(measured(scene)), scene.say("the counts")),
        ),
    ]


def _word_buttons(scene: Scene, words: list[Word], shown: range, chosen: int) -> Node:
    buttons = []
    all_labels: list[Label] = []
    for index in shown:
        ids = words[index].ids
        pieces = tuple(map(scene.model.tokenizer.piece, ids[: TOKENS_A_PAGE + 3]))
        labels = labels_of(pieces)[:TOKENS_A_PAGE]
        tiles = [tile(face(*token)) for token in zip(labels, ids, pieces, strict=False)]
        all_labels += labels
        buttons.append(
            button(
                ".word",
                type="button",
                data_set=fragment(chunk=index + 1, merge=None),
                aria_pressed=str(index == chosen).lower(),
                tabindex=None if index == chosen else "-1",
            )[word_group(scene, labels, [*tiles, "…" * (len(ids) > len(tiles))], len(ids))]
        )
    return div(".words", dir=direction(all_labels), data_arrows="1")[buttons]


def _stepper(scene: Scene, word: Word) -> Node:
    merges, data = _merges(word, scene.model.tokenizer), b"".join(word.chunks)
    done, notice = within(scene, MERGE, 0, len(merges))
    gone = {merge.offset + len(scene.model.tokenizer.piece(merge.left)) for merge in merges[:done]}
    starts = [offset for offset in range(len(data)) if offset not in gone]
    latest = bisect_left(starts, merges[done - 1].offset) if done else None
    shown = window(latest or 0, len(starts), PIECES_IN_VIEW)
    # A few pieces on either side tell a label which character its bytes belong to.
    lead = min(shown.start, 3)
    borders = [*starts, len(data)][shown.start - lead : shown.stop + 4]
    pieces = tuple(data[start:stop] for start, stop in pairwise(borders))
    labels = labels_of(pieces)[lead : lead + len(shown)]
    tiles = [
        tile(face(label, piece=piece), marked=at == latest)
        for at, label, piece in zip(shown, labels, pieces[lead:], strict=False)
    ]
    back = fragment(merge=done - 1) if done else None
    on = fragment(merge=done + 1) if done < len(merges) else None
    return [
        div(".row.stepper")[
            step_button("previous", scene.say("Previous merge"), back),
            slider(scene.say("Merges done"), "merge", done, len(merges)),
            step_button("next", scene.say("Next merge"), on),
        ],
        notice,
        div(".merging")[
            tile_row(labels, [shown.start > 0 and "…", tiles, shown.stop < len(starts) and "…"])
        ],
        p(".remark", role="status")[_story(scene, merges, done, data)],
    ]


def _story(scene: Scene, merges: list[Merge], done: int, data: bytes) -> Node:
    ending = done == len(merges) and [" ", scene.say("No rule applies now: these are the tokens.")]
    if not done:
        return [
            scene.say("The word starts as single bytes, {n} in all.", n=whole(len(data))),
            ending,
        ]
    merge = merges[done - 1]
    left, right = map(scene.model.tokenizer.piece, (merge.left, merge.right))
    before, after = data[: merge.offset][-3:], data[merge.offset + len(left + right) :][:3]
    _, left_label, right_label, _ = labels_of((before, left, right, after))
    words = scene.say(
        "Of the rules that apply, number {rank} was learned first. It joins {left} and {right}.",
        rank=b[whole(merge.rank + 1)],
        left=b[left_label],
        right=b[right_label],
    )
    return [words, ending]
