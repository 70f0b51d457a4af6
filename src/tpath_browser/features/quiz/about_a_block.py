"""Self-checks on attention and the MLP."""

import numpy as np
from htpy import Node

from tpath_browser.features.quiz.question import Choice, Question, gauged, token_table
from tpath_browser.model.activations import Address
from tpath_browser.ui.numbers import decimal, percent, whole
from tpath_browser.ui.scene import Scene

DAMPED_INPUT = -1.0  # near here, GELU is visibly neither 0 nor its input


def _weights(scene: Scene, head: int, query: int) -> Node:
    row = scene.trace.blocks[0].pattern[head, query].tolist()
    heading = scene.say("Weight that {token} gives it", token=scene.labels[query])
    return token_table(scene, scene.labels, (heading, [gauged(weight) for weight in row]))


def _opened(head: int, query: int) -> dict[str, object]:
    return {"section": "path", "open": "attention", "head": head + 1, "token": query + 1}


def best_match(scene: Scene) -> Question:
    block, labels = scene.trace.blocks[0], scene.labels
    last = len(labels) - 1
    # The head whose clearest winner is another token, so that the obvious guess fails.
    rows = block.pattern[:, last]
    head = int((rows[:, :last].max(axis=1) - np.sort(rows)[:, -2]).argmax())
    products = block.head(head).dot[last]
    shown = [decimal(value, starred=scene.run.values.starred) for value in products.tolist()]

    def key(position: int, feedback: str) -> Choice:
        return Choice(
            scene.say("{token} (token {n})", token=labels[position], n=position + 1), feedback
        )

    return Question(
        scene.say(
            "These are the dot products of the query of {token} with each key, in one head. "
            "Which token gets the most weight?",
            token=labels[last],
        ),
        key(
            int(rows[head].argmax()),
            scene.say("Scaling and softmax keep the order, so the highest dot product wins."),
        ),
        {
            "lowest": key(
                int(products.argmin()),
                scene.say("That is the lowest. A dot product is a match, not a distance."),
            ),
            "itself": key(last, scene.say("A token’s own key competes like any other.")),
            "nearest": key(last - 1, scene.say("Being near helps only if it raises the match.")),
        },
        _opened(head, last),
        scene.run.values,
        given=token_table(scene, labels, (scene.say("Dot product with its key"), shown)),
        seen=_weights(scene, head, last),
    )


def mask(scene: Scene) -> Question:
    pattern, labels = scene.trace.blocks[0].pattern, scene.labels
    head = int(np.abs(pattern[:, 2, 1] - 0.6).argmin())  # a weight that is plainly not 0
    return Question(
        scene.say(
            "In one head, the third token, {third}, gives the second, {second}, a weight of "
            "{weight}. What weight does the second give the third?",
            third=labels[2],
            second=labels[1],
            weight=percent(pattern[head, 2, 1]),
        ),
        Choice(
            percent(pattern[head, 1, 2]),
            scene.say("The causal mask hides every later token, so its weight is exactly 0."),
        ),
        {
            "mutual": Choice(
                percent(pattern[head, 2, 1]),
                scene.say("Attention is not mutual: each token has its own row of weights."),
            ),
            "rest": Choice(
                percent(1 - pattern[head, 2, 1]),
                scene.say("It is one token’s row that adds up to 100%, not a pair of tokens."),
            ),
        },
        _opened(head, 1),
        scene.run.values,
        seen=_weights(scene, head, 1),
    )


def first_token(scene: Scene) -> Question:
    return Question(
        scene.say("What weight does the first token, {token}, give itself?", token=scene.labels[0]),
        Choice(
            percent(scene.trace.blocks[0].pattern[0, 0, 0]),
            scene.say("It sees only itself, and a row always adds up to 100%."),
        ),
        {
            "masked": Choice(
                percent(0), scene.say("The mask hides later tokens, but not the token itself.")
            ),
            "even": Choice(
                percent(1 / len(scene.labels)),
                scene.say(
                    "That would be an even share of all the tokens, but the rest are hidden."
                ),
            ),
            "varies": Choice(
                scene.say("It depends on the head"),
                scene.say("The dot product does, but softmax of a single score is always 1."),
            ),
        },
        _opened(0, 0),
        scene.run.values,
        seen=_weights(scene, 0, 0),
    )


def mlp_alone(scene: Scene) -> Question:
    tokens = len(scene.labels)
    return Question(
        scene.say(
            "The MLP works out its result for {token}, which is token {n}. "
            "How many tokens’ vectors does it read to do so?",
            token=scene.labels[-2],
            n=tokens - 1,
        ),
        Choice(whole(1), scene.say("The same MLP runs on each lane apart. Only attention mixes.")),
        {
            "earlier": Choice(
                whole(tokens - 1),
                scene.say("That is what attention reads. The MLP gets context only through it."),
            ),
            "all": Choice(
                whole(tokens), scene.say("No part of the model lets a token read a later one.")
            ),
        },
        {"section": "path", "open": "mlp", "token": tokens - 1},
    )


def gelu(scene: Scene) -> Question:
    block = scene.trace.blocks[0]
    neuron = int(np.abs(block.mlp_pre[-1] - DAMPED_INPUT).argmin())
    before, after = float(block.mlp_pre[-1, neuron]), float(block.mlp_post[-1, neuron])
    return Question(
        scene.say(
            "For {token}, neuron {n} of the first MLP receives {value}. What does GELU make of it?",
            token=scene.labels[-1],
            n=neuron + 1,
            value=decimal(before, starred=scene.run.values.starred),
        ),
        Choice(decimal(after), scene.say("GELU damps a negative input, but not quite to 0.")),
        {
            "relu": Choice(
                decimal(0),
                scene.say("That would be a sharp cut at 0. GELU is a smooth curve below 0."),
            ),
            "unchanged": Choice(
                decimal(before), scene.say("Only large positive inputs pass almost unchanged.")
            ),
            "flipped": Choice(decimal(-before), scene.say("GELU never changes a number’s sign.")),
        },
        {"value": Address("mlp_post", len(block) - 1, neuron)},
        scene.run.values,
    )
