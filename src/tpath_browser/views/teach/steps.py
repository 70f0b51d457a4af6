"""The tour's steps. Lecturers link to them by number, so new ones go at the end."""

from tpath_browser.views.language import later
from tpath_browser.views.teach import findings, spots, tasks
from tpath_browser.views.teach.block_steps import INSIDE_A_BLOCK
from tpath_browser.views.teach.tasks import Step

STEPS = (
    Step(
        later("Guess the next token"),
        later(
            "A language model does one thing: given some text, it says how likely each token is "
            "to come next. Your text enters at one end of this diagram, and the guesses leave at "
            "the other."
        ),
        later("Pick an earlier token to see what the model expected there."),
        tasks.PIN,
        findings.best_guess,
        spots.OUTPUT,
    ),
    Step(
        later("Text becomes tokens"),
        later(
            "The model does not read words. The tokenizer cuts the text into pieces from a fixed "
            "vocabulary: a common word stays whole, and a rare one is split. The sign ␣ marks a "
            "space that belongs to the token."
        ),
        later("Open the tokens with their magnifier."),
        tasks.opening("tokens"),
        findings.token_count,
        spots.TOKENS,
    ),
    Step(
        later("Tokens become vectors"),
        later(
            "Each token has an id, which picks one row of a learned table. That row is its "
            "embedding: a vector of {width} numbers. Tokens that are used alike get similar "
            "vectors."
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
            "“Dog bites man” is not “man bites dog”, yet a token’s embedding is the same wherever "
            "it stands. So a second vector, which depends only on the position, is added to it."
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
            "The vectors now pass through the blocks, {blocks} in all. Every block has the same "
            "two parts, attention and an MLP, but its own weights. The diagram shows one block at "
            "a time."
        ),
        later("Step to the next block."),
        tasks.NEXT_BLOCK,
        findings.length_change,
        spots.BLOCKS,
    ),
    *INSIDE_A_BLOCK,
    Step(
        later("A score for every token"),
        later(
            "After the last block, the last token’s vector is compared with the embedding of "
            "every token in the vocabulary. Each gets a score, its logit. Only the gaps between "
            "logits matter."
        ),
        later("Open the next token with its magnifier."),
        tasks.opening("output"),
        findings.best_logits,
        spots.OUTPUT,
    ),
    Step(
        later("Softmax makes probabilities"),
        later(
            "Softmax raises e to each score and divides by the total. The shares are positive and "
            "add up to 100%, and a small lead in score becomes a large lead in probability."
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
            "The logits are divided by the temperature T before the softmax. A low T favours the "
            "leader, and a high T evens out the chances. The order never changes."
        ),
        later("Raise the temperature and watch the shares even out."),
        tasks.temperature(3.0),
        findings.leading_shares,
        spots.TEMPERATURE,
    ),
    Step(
        later("Top-k keeps a fixed number"),
        later(
            "Thousands of unlikely tokens add up to a real chance of nonsense. Top-k keeps only "
            "the k best, and they share the whole 100%."
        ),
        later("Lower k to 2."),
        tasks.TOP_K,
        findings.survivors,
        spots.FILTER,
    ),
    Step(
        later("Top-p keeps a fixed share"),
        later(
            "Top-p keeps the best tokens until their probabilities add up to p. That is a few "
            "when the model is sure, and many when it is not."
        ),
        later("Change the filter from top-k to top-p."),
        tasks.TOP_P,
        findings.survivors,
        spots.FILTER,
    ),
    Step(
        later("Draw, add, repeat"),
        later(
            "One token is drawn by chance, according to the probabilities, and added to the text. "
            "Then the whole path runs again. Every long answer is written like this, a token at a "
            "time."
        ),
        later("Add the next token."),
        tasks.GENERATE,
        findings.drawn_token,
        spots.GENERATE,
    ),
    Step(
        later("Where the weights came from"),
        later(
            "The weights began as random numbers. In training, the model guessed each next token "
            "of a great deal of text, and the weights were nudged towards the right answer. This "
            "page never changes them."
        ),
        later("Pick an earlier token and compare its guesses with what really follows."),
        tasks.PIN,
        findings.true_next,
        spots.OUTPUT,
    ),
    Step(
        later("Dropout is for training only"),
        later(
            "During training, dropout sets some values to zero at random, so that the model "
            "cannot lean on any one of them. It is off when the model is used: the same text "
            "always gives the same logits."
        ),
        later("Open the attention and look along a row of weights."),
        tasks.opening("attention"),
        findings.row_sum,
        spots.ATTENTION,
    ),
)
