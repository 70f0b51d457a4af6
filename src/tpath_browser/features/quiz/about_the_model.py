"""Self-checks on generation, tokens, the embedding and the architecture."""

import numpy as np
from htpy import p

from tpath_browser.features.quiz.question import Choice, Question, token_table
from tpath_browser.model.activations import Address
from tpath_browser.model.equations import spread
from tpath_browser.sources.example.sentences import SENTENCES
from tpath_browser.ui.labels import token_labels
from tpath_browser.ui.numbers import decimal, whole
from tpath_browser.ui.provenance import measured
from tpath_browser.ui.scene import Scene

ARABIC_SENTENCE = SENTENCES["ar"].text
ADDED = 3


def one_pass(scene: Scene) -> Question:
    return Question(
        scene.say("The prompt goes along the path once. What comes out at the end?"),
        Choice(
            scene.say("A probability for every token of the vocabulary"),
            scene.say("The model only scores the candidates. Choosing one is a separate step."),
        ),
        {
            "sentence": Choice(
                scene.say("The rest of the sentence"),
                scene.say(
                    "One pass looks one token ahead. A sentence takes a pass for each token."
                ),
            ),
            "stored": Choice(
                scene.say("The closest sentence that it has stored"),
                scene.say(
                    "There is no store of sentences to search, only weights to calculate with."
                ),
            ),
        },
        {"section": "path", "open": "output"},
    )


def loop(scene: Scene) -> Question:
    tokens = len(scene.run.ids)
    return Question(
        scene.say(
            "A prompt’s length in tokens is {tokens}, and the model has added three more. "
            "On how many tokens does its next guess depend?",
            tokens=tokens,
        ),
        Choice(
            whole(tokens + ADDED),
            scene.say("Each drawn token joins the text, and the next pass draws on all of it."),
        ),
        {
            "last": Choice(
                whole(1),
                scene.say("The guess is read from the last lane, but attention feeds it from all."),
            ),
            "prompt": Choice(
                whole(tokens), scene.say("The model treats its own tokens just as it treats yours.")
            ),
            "added": Choice(
                whole(ADDED), scene.say("The prompt is not used up. It stays part of the text.")
            ),
        },
        {"section": "output"},
    )


def arabic_tokens(scene: Scene) -> Question:
    ids = scene.model.tokenizer.encode(ARABIC_SENTENCE)
    labels = token_labels(tuple(map(scene.model.tokenizer.piece, ids)))
    return Question(
        scene.say(
            "How many tokens does the tokenizer of {model} make of these five Arabic words?",
            model=scene.model_name,
        ),
        Choice(
            whole(len(ids)),
            scene.say("It depends on the vocabulary: text that was rare in training is cut small."),
        ),
        {
            "words": Choice(
                whole(len(ARABIC_SENTENCE.split())),
                scene.say("A word is one token only if the vocabulary happens to hold it whole."),
            ),
            "bytes": Choice(
                whole(len(ARABIC_SENTENCE.encode())),
                scene.say("That is the number of bytes. The tokenizer then merges frequent pairs."),
            ),
            "sentence": Choice(
                whole(1), scene.say("No vocabulary could hold every sentence. It holds pieces.")
            ),
        },
        {
            "source": "model",
            "model": scene.state.model,
            "text": ARABIC_SENTENCE,
            "section": "path",
            "open": "tokens",
        },
        measured(scene),
        given=p(".sample", lang="ar", dir="rtl")[ARABIC_SENTENCE],
        seen=p(".sample.pieces", lang="ar", dir="rtl")[labels],
    )


def position(scene: Scene) -> Question:
    rows, starred = scene.trace.embedding.positions[:3, 0].tolist(), scene.run.values.starred
    return Question(
        scene.say("The same token stands in two places. What differs before the first block?"),
        Choice(
            scene.say("The position vector that is added to it"),
            scene.say("Each place has its own vector, so the two sums differ."),
        ),
        {
            "id": Choice(
                scene.say("Its id"),
                scene.say("An id is a place in the vocabulary, not a place in the sentence."),
            ),
            "embedding": Choice(
                scene.say("Its row of the embedding table"),
                scene.say("The same id always picks the same row. Context comes later."),
            ),
            "nothing": Choice(
                scene.say("Nothing at all"),
                scene.say("Then the first block could not tell which of the two stands where."),
            ),
        },
        {"section": "path", "open": "embedding"},
        scene.run.values,
        seen=token_table(
            scene,
            scene.labels[:3],
            (
                scene.say("First number of its position vector"),
                [decimal(value, 3, starred=starred) for value in rows],
            ),
        ),
    )


def input_size(scene: Scene) -> Question:
    tokens, width = scene.trace.embedding.total.shape
    return Question(
        scene.say(
            "The prompt’s length in tokens is {tokens}, and the model’s width is {width}. "
            "How many numbers enter the first block?",
            tokens=tokens,
            width=whole(width),
        ),
        Choice(whole(tokens * width), scene.say("Each token has a whole vector of its own.")),
        {
            "ids": Choice(
                whole(tokens), scene.say("That counts the ids. Each is replaced by a vector.")
            ),
            "merged": Choice(
                whole(width),
                scene.say("The tokens are never merged into one: each keeps its lane."),
            ),
            "joined": Choice(
                whole(2 * tokens * width),
                scene.say("The position vector is added number by number, so nothing gets longer."),
            ),
        },
        {"section": "embedding"},
    )


def two_axes(scene: Scene) -> Question:
    blocks, heads = len(scene.trace.blocks), len(scene.trace.blocks[0].q)
    return Question(
        scene.say(
            "Blocks: {blocks}. Heads in a block: {heads}. "
            "How many tables of attention weights does one pass make?",
            blocks=blocks,
            heads=heads,
        ),
        Choice(
            whole(blocks * heads),
            scene.say("Blocks run one after another, and in each all the heads run side by side."),
        ),
        {
            "shared": Choice(
                whole(heads), scene.say("Blocks do not share heads. Each block has its own.")
            ),
            "sum": Choice(
                whole(blocks + heads), scene.say("The heads are inside the blocks, so multiply.")
            ),
            "one": Choice(
                whole(1),
                scene.say("The diagram shows one at a time, but every head makes its own."),
            ),
        },
        {"section": "axes"},
    )


def residual(scene: Scene) -> Question:
    block, starred = scene.trace.blocks[0], scene.run.values.starred
    # Where both numbers are large, the choices lie far apart.
    index = int(np.minimum(np.abs(block.resid_pre[-1]), np.abs(block.attn_out[-1])).argmax())
    before, added = (round(float(x[-1, index]), 2) for x in (block.resid_pre, block.attn_out))
    return Question(
        scene.say(
            "One number of {token} enters the first block as {before}. Attention gives {added} "
            "for that place. What does the residual stream hold there next?",
            token=scene.labels[-1],
            before=decimal(before, starred=starred),
            added=decimal(added, starred=starred),
        ),
        Choice(decimal(before + added), scene.say("The result is added, so the input is kept.")),
        {
            "replaced": Choice(
                decimal(added),
                scene.say("That would throw the input away. The residual connection keeps it."),
            ),
            "averaged": Choice(
                decimal((before + added) / 2), scene.say("The two are summed, not averaged.")
            ),
            "multiplied": Choice(
                decimal(before * added), scene.say("The sign on the lane is a plus, not a times.")
            ),
        },
        {"value": Address("resid_mid", len(block) - 1, index)},
        scene.run.values,
    )


def layer_norm(scene: Scene) -> Question:
    block = scene.trace.blocks[-1]
    before = block.resid_pre[-1]
    after = (before - before.mean()) / spread(before, block.norms["ln1"].epsilon)
    return Question(
        scene.say(
            "{token} reaches the last block with a spread (standard deviation) of {spread}. "
            "What is the spread inside LayerNorm, just before the learned gain and bias?",
            token=scene.labels[-1],
            spread=decimal(float(before.std()), starred=scene.run.values.starred),
        ),
        Choice(
            decimal(float(after.std())),
            scene.say("LayerNorm subtracts the mean and divides by the spread, whatever they are."),
        ),
        {
            "unchanged": Choice(
                decimal(float(before.std())),
                scene.say("The stream keeps that spread, but LayerNorm rescales its own copy."),
            ),
            "zero": Choice(
                decimal(0),
                scene.say(
                    "The mean becomes 0. With a spread of 0, all the numbers would be equal."
                ),
            ),
        },
        {
            "value": Address("ln1", len(block) - 1, 0, len(scene.trace.blocks) - 1),
        },
        scene.run.values,
    )
