"""The tour's steps. Lecturers link to them by number, so new ones go at the end."""

from tpath_browser.features.tour import readouts, selectors, tasks
from tpath_browser.features.tour.tasks import TourStep
from tpath_browser.ui.language import translatable

STEPS = (
    TourStep(
        translatable("Guess the next token"),
        translatable(
            "A language model does one thing: given some text, it says how likely each token is "
            "to come next. Your text enters at one end of this diagram, and the guesses leave at "
            "the other."
        ),
        translatable("Pick an earlier token to see what the model expected there."),
        tasks.PIN,
        readouts.best_guess,
        selectors.OUTPUT,
    ),
    TourStep(
        translatable("Text becomes tokens"),
        translatable(
            "The model does not read words. The tokenizer cuts the text into pieces from a fixed "
            "vocabulary: a common word stays whole, and a rare one is split. The sign ␣ marks a "
            "space that belongs to the token."
        ),
        translatable("Open the tokens with their magnifier."),
        tasks.opening("tokens"),
        readouts.token_count,
        selectors.TOKENS,
    ),
    TourStep(
        translatable("Tokens become vectors"),
        translatable(
            "Each token has an id, which picks one row of a learned table. That row is its "
            "embedding: a vector of {width} numbers. Tokens that are used alike get similar "
            "vectors."
        ),
        translatable("Pick another token and watch the vector change."),
        tasks.PIN,
        readouts.looked_up,
        selectors.EMBEDDING,
        open="embedding",
    ),
    TourStep(
        translatable("Order is added"),
        translatable(
            "“Dog bites man” is not “man bites dog”, yet a token’s embedding is the same wherever "
            "it stands. So a second vector, which depends only on the position, is added to it."
        ),
        translatable("Pick the first token and look at its position vector."),
        tasks.PIN_FIRST,
        readouts.position_added,
        selectors.EMBEDDING,
        open="embedding",
    ),
    TourStep(
        translatable("One block after another"),
        translatable(
            "The vectors now pass through the blocks, {blocks} in all. Every block has the same "
            "two parts, attention and an MLP, but its own weights. The diagram shows one block at "
            "a time."
        ),
        translatable("Step to the next block."),
        tasks.NEXT_BLOCK,
        readouts.length_change,
        selectors.BLOCKS,
    ),
    TourStep(
        translatable("Query, key and value"),
        translatable(
            "From each token’s vector the block makes three more. The query is what the token "
            "looks for, the key is what it can be found by, and the value is what it hands over "
            "when it is found."
        ),
        translatable("Pick another token: it has its own three."),
        tasks.PIN,
        readouts.three_vectors,
        selectors.QKV,
        open="qkv",
    ),
    TourStep(
        translatable("Attention mixes the tokens"),
        translatable(
            "A token’s query is compared with the keys. The better a key matches, the more of "
            "that token’s value is drawn, and the wider the ribbon. Nowhere else do the lanes "
            "cross."
        ),
        translatable("Pick a token and follow the ribbons that reach it."),
        tasks.PIN,
        readouts.strongest_source,
        selectors.ATTENTION,
    ),
    TourStep(
        translatable("Heads work side by side"),
        translatable(
            "Attention runs in several heads at once, {heads} in each block. Each has its own "
            "queries, keys and values, so one can watch the previous token while another watches "
            "the first."
        ),
        translatable("Step to the next head and watch the ribbons move."),
        tasks.NEXT_HEAD,
        readouts.strongest_source,
        selectors.HEADS,
    ),
    TourStep(
        translatable("No looking ahead"),
        translatable(
            "A token must not see the tokens that it is meant to predict. The causal mask sets "
            "their scores to minus infinity, and softmax turns that into a weight of exactly 0."
        ),
        translatable("Pick the first token. What is left for it to see?"),
        tasks.PIN_FIRST,
        readouts.visible_tokens,
        selectors.MASK,
        open="attention",
    ),
    TourStep(
        translatable("The heads are joined"),
        translatable(
            "Each head gives each token {head_width} numbers. Laid end to end, they make {width} "
            "again, and one more learned matrix blends them into a single result."
        ),
        translatable("Step to another head to see which places it fills."),
        tasks.NEXT_HEAD,
        readouts.head_share,
        selectors.HEADS,
    ),
    TourStep(
        translatable("Add, never replace"),
        translatable(
            "The result of attention is added to the token’s vector, and so is that of the MLP. "
            "The running sum is the residual stream: each block edits what the earlier ones "
            "wrote."
        ),
        translatable("Step to the next block to see what it adds."),
        tasks.NEXT_BLOCK,
        readouts.attention_added,
        selectors.RESIDUAL,
    ),
    TourStep(
        translatable("LayerNorm keeps the scale"),
        translatable(
            "With so much adding, the numbers grow. Before attention and before the MLP, "
            "LayerNorm gives a copy of the vector mean 0 and spread 1, then applies a learned "
            "gain and bias."
        ),
        translatable("Go to the last block and see how far the numbers have spread."),
        tasks.LAST_BLOCK,
        readouts.spread_removed,
        selectors.LAYER_NORM,
    ),
    TourStep(
        translatable("The MLP works on each token alone"),
        translatable(
            "The MLP widens a vector from {width} numbers to {mlp_width}. GELU lets the positive "
            "ones through and damps the rest, and a second matrix narrows the vector again."
        ),
        translatable("Pick another token: other neurons answer."),
        tasks.PIN,
        readouts.active_neurons,
        selectors.MLP,
        open="mlp",
    ),
    TourStep(
        translatable("A score for every token"),
        translatable(
            "After the last block, the last token’s vector is compared with the embedding of "
            "every token in the vocabulary. Each gets a score, its logit. Only the gaps between "
            "logits matter."
        ),
        translatable("Press the magnifier on the card of guesses."),
        tasks.opening("output"),
        readouts.best_logits,
        selectors.OUTPUT,
    ),
    TourStep(
        translatable("Softmax makes probabilities"),
        translatable(
            "Softmax raises e to each score and divides by the total. The shares are positive and "
            "add up to 100%, and a small lead in score becomes a large lead in probability."
        ),
        translatable("Set the temperature to 1, which leaves the logits as they are."),
        tasks.PLAIN_TEMPERATURE,
        readouts.odds,
        selectors.OUTPUT,
        open="output",
    ),
    TourStep(
        translatable("Temperature"),
        translatable(
            "The logits are divided by the temperature T before the softmax. A low T favours the "
            "leader, and a high T evens out the chances. The order never changes."
        ),
        translatable("Raise the temperature and watch the shares even out."),
        tasks.HIGH_TEMPERATURE,
        readouts.leading_shares,
        selectors.TEMPERATURE,
    ),
    TourStep(
        translatable("Top-k keeps a fixed number"),
        translatable(
            "Thousands of unlikely tokens add up to a real chance of nonsense. Top-k keeps only "
            "the k best, and they share the whole 100%."
        ),
        translatable("Lower k to 2."),
        tasks.TOP_K,
        readouts.survivors,
        selectors.FILTER,
    ),
    TourStep(
        translatable("Top-p keeps a fixed share"),
        translatable(
            "Top-p keeps the best tokens until their probabilities add up to p. That is a few "
            "when the model is sure, and many when it is not."
        ),
        translatable("Change the filter from top-k to top-p."),
        tasks.TOP_P,
        readouts.survivors,
        selectors.FILTER,
    ),
    TourStep(
        translatable("Draw, add, repeat"),
        translatable(
            "One token is drawn by chance, according to the probabilities, and added to the text. "
            "Then the whole path runs again. Every long answer is written like this, a token at a "
            "time."
        ),
        translatable("Add the next token."),
        tasks.GENERATE,
        readouts.drawn_token,
        selectors.GENERATE,
    ),
    TourStep(
        translatable("Where the weights came from"),
        translatable(
            "The weights began as random numbers. In training, the model guessed each next token "
            "of a great deal of text, and the weights were nudged towards the right answer. This "
            "page never changes them."
        ),
        translatable("Pick an earlier token and compare its guesses with what really follows."),
        tasks.PIN,
        readouts.true_next,
        selectors.OUTPUT,
    ),
    TourStep(
        translatable("Dropout is for training only"),
        translatable(
            "During training, dropout sets some values to zero at random, so that the model "
            "cannot lean on any one of them. It is off when the model is used: the same text "
            "always gives the same logits."
        ),
        translatable("Open the attention and look along a row of weights."),
        tasks.opening("attention"),
        readouts.row_sum,
        selectors.ATTENTION,
    ),
)
