"""The logit lens: what the model would guess if it stopped after each block."""

from htpy import Element, Node, div, p, span, table, tbody, td, th, tr
from markupsafe import Markup

from tpath_browser.analysis.queries import BEST_GUESSES, Lens
from tpath_browser.features.lab.tool import Tool, example, position_chooser
from tpath_browser.model.weights import Arrays
from tpath_browser.ui.labels import Label
from tpath_browser.ui.language import translatable
from tpath_browser.ui.numbers import percent
from tpath_browser.ui.panels import or_placeholder
from tpath_browser.ui.provenance import chips
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.controls import model_view, quoted
from tpath_browser.ui.widgets.tables import bar, column_heads


def guesses(scene: Scene) -> Node:
    return [scene.source.has_weights and position_chooser(scene), or_placeholder(scene, _by_block)]


def _by_block(scene: Scene) -> Node:
    lens = scene.ask(Lens(scene.position))
    ranks, winner = lens["winner_rank"].tolist(), scene.candidate(int(lens["ids"][-1, 0]))
    columns = [
        scene.say("After block"),
        scene.say("Best guess"),
        *(scene.say("Rank {rank}", rank=rank) for rank in range(2, BEST_GUESSES + 1)),
        scene.say("The rise of {token}", token=winner),
    ]
    return [
        p(".finding")[_story(scene, ranks, winner)],
        table(".table.lens")[
            column_heads(columns),
            tbody[[_row(scene, lens, block) for block in range(len(ranks))]],
        ],
        p(".muted.small")[
            scene.say(
                "Each row puts that block’s stream through the final LayerNorm and the "
                "vocabulary, at temperature 1 with no filter. Only the last block was trained to "
                "be read like this, so take early rows as a rough sign."
            )
        ],
        chips(scene, (scene.run.values, scene.say("the guesses"))),
    ]


def _story(scene: Scene, ranks: list[int], winner: Label) -> Markup:
    behind = [block for block, rank in enumerate(ranks, start=1) if rank]
    if not behind:
        return scene.say("{token} leads after every block.", token=winner)
    return scene.say(
        "{token} is at rank {rank} after the first block, and takes the lead for good in block "
        "{block}.",
        token=winner,
        rank=f"{ranks[0] + 1:,}",
        block=behind[-1] + 1,
    )


def _row(scene: Scene, lens: Arrays, block: int) -> Element:
    winner, rising = lens["ids"][-1, 0], float(lens["winner_probability"][block])
    pairs = zip(lens["ids"][block].tolist(), lens["probabilities"][block].tolist(), strict=True)
    cells = [
        td(
            class_=["guess", {"winner": bool(token == winner)}],
            style=f"--share:{share:.2f}",
            data_lens_id=None if rank else str(token),
        )[div[scene.candidate(token), span[percent(share)]]]
        for rank, (token, share) in enumerate(pairs)
    ]
    rank = scene.say("Rank {rank}", rank=f"{int(lens['winner_rank'][block]) + 1:,}")
    return tr[
        th(scope="row")[block + 1],
        cells,
        td(".rise")[div[span(".muted")[rank], bar(rising), span[percent(rising)]]],
    ]


def worth_trying(scene: Scene) -> Node:
    story, (expected, _) = scene.prompts.story, scene.prompts.rivals
    words = scene.say(
        "After {story}, in which block does {word} take the lead?",
        story=quoted(scene, story),
        word=quoted(scene, expected),
    )
    return example(scene, words, model_view(scene, story, off=None, section="lens"))


TOOL = Tool(
    translatable("Logit lens"),
    translatable("When does the model make up its mind?"),
    translatable(
        "The stream has the same shape after every block, so we can stop early and read a "
        "guess from it. This is the logit lens: the guess, block by block."
    ),
    worth_trying,
    (guesses,),
)
