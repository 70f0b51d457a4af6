"""The tour's steps. Lecturers link to them by number, so new ones go at the end."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from tpath_browser.views.language import later
from tpath_browser.views.scene import Scene
from tpath_browser.views.teach import findings, spots, tasks


class Step(NamedTuple):
    title: str
    text: str  # may name the model's {blocks}, {heads}, {width}, {head_width} and {mlp_width}
    request: str
    task: tasks.Task
    finding: Callable[[Scene], Markup]  # shown once the task is done
    spot: str
    open: str | None = None


STEPS = (
    Step(
        later("Guess the next token"),
        later(
            "A language model does one thing: given some text, it says how likely each token is to come next. Your text enters at one end of this diagram, and the guesses leave at the other."
        ),
        later("Pick an earlier token to see what the model expected there."),
        tasks.PIN,
        findings.best_guess,
        spots.OUTPUT,
    ),
    Step(
        later("Text becomes tokens"),
        later(
            "The model does not read words. The tokenizer cuts the text into pieces from a fixed vocabulary: a common word stays whole, and a rare one is split. The sign ␣ marks a space that belongs to the token."
        ),
        later("Open the tokens with their magnifier."),
        tasks.opening("tokens"),
        findings.token_count,
        spots.TOKENS,
    ),
    Step(
        later("Tokens become vectors"),
        later(
            "Each token has an id, which picks one row of a learned table. That row is its embedding: a vector of {width} numbers. Tokens that are used alike get similar vectors."
        ),
        later("Pick another token and watch the vector change."),
        tasks.PIN,
        findings.looked_up,
        spots.EMBEDDING,
        open="embedding",
    ),
    Step(
        later("Order is added"),
        later(
            "“Dog bites man” is not “man bites dog”, yet a token’s embedding is the same wherever it stands. So a second vector, which depends only on the position, is added to it."
        ),
        later("Pick the first token and look at its position vector."),
        tasks.PIN_FIRST,
        findings.position_added,
        spots.EMBEDDING,
        open="embedding",
    ),
    Step(
        later("One block after another"),
        later(
            "The vectors now pass through the blocks, {blocks} in all. Every block has the same two parts, attention and an MLP, but its own weights. The diagram shows one block at a time."
        ),
        later("Step to the next block."),
        tasks.NEXT_BLOCK,
        findings.length_change,
        spots.BLOCKS,
    ),
    Step(
        later("Query, key and value"),
        later(
            "From each token’s vector the block makes three more. The query is what the token looks for, the key is what it can be found by, and the value is what it hands over when it is found."
        ),
        later("Pick another token: it has its own three."),
        tasks.PIN,
        findings.three_vectors,
        spots.QKV,
        open="qkv",
    ),
    Step(
        later("Attention mixes the tokens"),
        later(
            "A token’s query is compared with the keys. The better a key matches, the more of that token’s value is drawn, and the wider the ribbon. Nowhere else do the lanes cross."
        ),
        later("Pick a token and follow the ribbons that reach it."),
        tasks.PIN,
        findings.strongest_source,
        spots.ATTENTION,
    ),
    Step(
        later("Heads work side by side"),
        later(
            "Attention runs in several heads at once, {heads} in each block. Each has its own queries, keys and values, so one can watch the previous token while another watches the first."
        ),
        later("Step to the next head and watch the ribbons move."),
        tasks.NEXT_HEAD,
        findings.strongest_source,
        spots.HEADS,
    ),
    Step(
        later("No looking ahead"),
        later(
            "A token must not see the tokens that it is meant to predict. The causal mask sets their scores to minus infinity, and softmax turns that into a weight of exactly 0."
        ),
        later("Pick the first token. What is left for it to see?"),
        tasks.PIN_FIRST,
        findings.visible_tokens,
        spots.ATTENTION,
        open="attention",
    ),
    Step(
        later("The heads are joined"),
        later(
            "Each head gives each token {head_width} numbers. Laid end to end, they make {width} again, and one more learned matrix blends them into a single result."
        ),
        later("Step to another head to see which places it fills."),
        tasks.NEXT_HEAD,
        findings.head_share,
        spots.HEADS,
    ),
    Step(
        later("Add, never replace"),
        later(
            "The result of attention is added to the token’s vector, and so is that of the MLP. The running sum is the residual stream: each block edits what the earlier ones wrote."
        ),
        later("Step to the next block to see what it adds."),
        tasks.NEXT_BLOCK,
        findings.attention_added,
        spots.RESIDUAL,
    ),
    Step(
        later("LayerNorm keeps the scale"),
        later(
            "With so much adding, the numbers grow. Before attention and before the MLP, LayerNorm gives a copy of the vector mean 0 and spread 1, then applies a learned gain and bias."
        ),
        later("Go to the last block and see how far the numbers have spread."),
        tasks.LAST_BLOCK,
        findings.spread_removed,
        spots.LAYER_NORM,
    ),
    Step(
        later("The MLP works on each token alone"),
        later(
            "The MLP widens a vector from {width} numbers to {mlp_width}. GELU lets the positive ones through and damps the rest, and a second matrix narrows the vector again."
        ),
        later("Pick another token: other neurons answer."),
        tasks.PIN,
        findings.active_neurons,
        spots.MLP,
        open="mlp",
    ),
    Step(
        later("A score for every token"),
        later(
            "After the last block, the last token’s vector is compared with the embedding of every token in the vocabulary. Each gets a score, its logit. Only the gaps between logits matter."
        ),
        later("Open the next token with its magnifier."),
        tasks.opening("output"),
        findings.best_logits,
        spots.OUTPUT,
    ),
    Step(
        later("Softmax makes probabilities"),
        later(
            "Softmax raises e to each score and divides by the total. The shares are positive and add up to 100%, and a small lead in score becomes a large lead in probability."
        ),
        later("Set the temperature to 1, which leaves the logits as they are."),
        tasks.temperature(1.0),
        findings.odds,
        spots.OUTPUT,
        open="output",
    ),
    Step(
        later("Temperature"),
        later(
            "The logits are divided by the temperature T before the softmax. A low T favours the leader, and a high T evens out the chances. The order never changes."
        ),
        later("Raise the temperature and watch the shares even out."),
        tasks.temperature(3.0),
        findings.best_guess,
        spots.TEMPERATURE,
    ),
    Step(
        later("Top-k keeps a fixed number"),
        later(
            "Thousands of unlikely tokens add up to a real chance of nonsense. Top-k keeps only the k best, and they share the whole 100%."
        ),
        later("Lower k to 2."),
        tasks.TOP_K,
        findings.survivors,
        spots.FILTER,
    ),
    Step(
        later("Top-p keeps a fixed share"),
        later(
            "Top-p keeps the best tokens until their probabilities add up to p. That is a few when the model is sure, and many when it is not."
        ),
        later("Change the filter from top-k to top-p."),
        tasks.TOP_P,
        findings.survivors,
        spots.FILTER,
    ),
    Step(
        later("Draw, add, repeat"),
        later(
            "One token is drawn by chance, according to the probabilities, and added to the text. Then the whole path runs again. Every long answer is written like this, a token at a time."
        ),
        later("Add the next token."),
        tasks.GENERATE,
        findings.drawn_token,
        spots.GENERATE,
    ),
    Step(
        later("Where the weights came from"),
        later(
            "The weights began as random numbers. In training, the model guessed each next token of a great deal of text, and the weights were nudged towards the right answer. This page never changes them."
        ),
        later("Pick an earlier token and compare its guesses with what really follows."),
        tasks.PIN,
        findings.true_next,
        spots.OUTPUT,
    ),
    Step(
        later("Dropout is for training only"),
        later(
            "During training, dropout sets some values to zero at random, so that the model cannot lean on any one of them. It is off when the model is used: the same text always gives the same logits."
        ),
        later("Open the attention and look along a row of weights."),
        tasks.opening("attention"),
        findings.row_sum,
        spots.ATTENTION,
    ),
)
