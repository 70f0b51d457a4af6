"""The steps of the tour that stay inside a block."""

from tpath_browser.views.language import later
from tpath_browser.views.teach import findings, spots, tasks
from tpath_browser.views.teach.tasks import Step

INSIDE_A_BLOCK = (
    Step(
        later("Query, key and value"),
        later(
            "From each token’s vector the block makes three more. The query is what the token "
            "looks for, the key is what it can be found by, and the value is what it hands over "
            "when it is found."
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
            "A token’s query is compared with the keys. The better a key matches, the more of "
            "that token’s value is drawn, and the wider the ribbon. Nowhere else do the lanes "
            "cross."
        ),
        later("Pick a token and follow the ribbons that reach it."),
        tasks.PIN,
        findings.strongest_source,
        spots.ATTENTION,
    ),
    Step(
        later("Heads work side by side"),
        later(
            "Attention runs in several heads at once, {heads} in each block. Each has its own "
            "queries, keys and values, so one can watch the previous token while another watches "
            "the first."
        ),
        later("Step to the next head and watch the ribbons move."),
        tasks.NEXT_HEAD,
        findings.strongest_source,
        spots.HEADS,
    ),
    Step(
        later("No looking ahead"),
        later(
            "A token must not see the tokens that it is meant to predict. The causal mask sets "
            "their scores to minus infinity, and softmax turns that into a weight of exactly 0."
        ),
        later("Pick the first token. What is left for it to see?"),
        tasks.PIN_FIRST,
        findings.visible_tokens,
        spots.MASK,
        open="attention",
    ),
    Step(
        later("The heads are joined"),
        later(
            "Each head gives each token {head_width} numbers. Laid end to end, they make {width} "
            "again, and one more learned matrix blends them into a single result."
        ),
        later("Step to another head to see which places it fills."),
        tasks.NEXT_HEAD,
        findings.head_share,
        spots.HEADS,
    ),
    Step(
        later("Add, never replace"),
        later(
            "The result of attention is added to the token’s vector, and so is that of the MLP. "
            "The running sum is the residual stream: each block edits what the earlier ones "
            "wrote."
        ),
        later("Step to the next block to see what it adds."),
        tasks.NEXT_BLOCK,
        findings.attention_added,
        spots.RESIDUAL,
    ),
    Step(
        later("LayerNorm keeps the scale"),
        later(
            "With so much adding, the numbers grow. Before attention and before the MLP, "
            "LayerNorm gives a copy of the vector mean 0 and spread 1, then applies a learned "
            "gain and bias."
        ),
        later("Go to the last block and see how far the numbers have spread."),
        tasks.LAST_BLOCK,
        findings.spread_removed,
        spots.LAYER_NORM,
    ),
    Step(
        later("The MLP works on each token alone"),
        later(
            "The MLP widens a vector from {width} numbers to {mlp_width}. GELU lets the positive "
            "ones through and damps the rest, and a second matrix narrows the vector again."
        ),
        later("Pick another token: other neurons answer."),
        tasks.PIN,
        findings.active_neurons,
        spots.MLP,
        open="mlp",
    ),
)
