"""Every step of the model: what it is for, the shape that it leaves, and its parameters."""

from htpy import Element, Node, b, div, span, td, th, tr

from tpath_browser.model.parameters import block_parameters, model_parameters
from tpath_browser.model.provenance import calculated
from tpath_browser.ui.language import translatable
from tpath_browser.ui.numbers import isolated, percent, whole
from tpath_browser.ui.provenance import chips
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.tables import gauge, listing, shape, sheet

# Each step: its key, colour, name and purpose. model/parameters.py counts by the same keys.
BEFORE = (
    (
        "ids",
        "embedding",
        translatable("Tokenizer"),
        translatable("Cuts the text into tokens and gives their ids."),
    ),
    (
        "token_embedding",
        "embedding",
        translatable("Token embedding"),
        translatable("Looks up what each token is."),
    ),
    (
        "position_embedding",
        "embedding",
        translatable("Positional encoding"),
        translatable("Adds where it stands."),
    ),
)
IN_A_BLOCK = (
    (
        "ln1",
        "stream",
        translatable("LayerNorm"),
        translatable("Brings each vector to a standard size."),
    ),
    (
        "qkv",
        "q",
        translatable("Query, key, value"),
        translatable("Makes three vectors for each token and head."),
    ),
    (
        "z",
        "attention",
        translatable("Self-attention"),
        translatable("Weighs the tokens so far and mixes their values. Only here do tokens meet."),
    ),
    (
        "attn_out",
        "attention",
        translatable("Joining the heads"),
        translatable("Merges their results, and adds that to the residual stream."),
    ),
    (
        "ln2",
        "stream",
        translatable("LayerNorm"),
        translatable("Does the same again, before the MLP."),
    ),
    (
        "mlp_in",
        "mlp",
        translatable("MLP, widening"),
        translatable("Tests each token alone for many features."),
    ),
    (
        "gelu",
        "mlp",
        translatable("GELU"),
        translatable("Bends the result. Without it, two matrices would do no more than one."),
    ),
    (
        "mlp_out",
        "mlp",
        translatable("MLP, narrowing"),
        translatable("Sums up the neurons, and adds that to the residual stream."),
    ),
)
AFTER = (
    (
        "ln_final",
        "stream",
        translatable("LayerNorm"),
        translatable("Brings the last block’s vectors to a standard size."),
    ),
    (
        "logits",
        "stream",
        translatable("Logits"),
        translatable("Scores every token, with the token embedding’s table used again."),
    ),
    (
        "softmax",
        "stream",
        translatable("Softmax and the draw"),
        translatable("Turns the last row into probabilities, and picks one token."),
    ),
)


def steps(scene: Scene) -> Node:
    config, tokens = scene.run.config, len(scene.run.ids)
    whole_model, in_a_block = model_parameters(config), block_parameters(config)
    total, wide = sum(whole_model.values()), (tokens, config.mlp_width)
    shapes = {
        "ids": (tokens,),
        "qkv": (3, config.heads, tokens, config.head_width),
        "z": (config.heads, tokens, config.head_width),
        "mlp_in": wide,
        "gelu": wide,
        "logits": (tokens, config.vocabulary),
        "softmax": (config.vocabulary,),
    }

    def step(key: str, colour: str, name: str, purpose: str) -> Element:
        count = whole_model.get(key) or in_a_block.get(key, 0)
        share = count * (config.blocks if key in in_a_block else 1) / total
        return tr(style=f"--colour:var(--{colour})")[
            th(scope="row")[b[scene.say(name)], div(".muted")[scene.say(purpose)]],
            td[shape(*shapes.get(key, (tokens, config.width)))],
            td[whole(count)],
            td[count > 0 and [percent(share), gauge(share, colour)]],
        ]

    def summary(words: Node, count: Node) -> Element:
        return tr(".summary")[th(scope="row")[words], td(colspan="3")[count]]

    one_block = sum(in_a_block.values())
    all_blocks = isolated(f"{config.blocks} × {one_block:,} = {whole_model['blocks']:,}")
    lines: list[Node] = [
        [step(*entry) for entry in BEFORE],
        summary(scene.say("Each block (the shares are for all blocks)"), all_blocks),
        [step(*entry) for entry in IN_A_BLOCK],
        summary(scene.say("After the last block"), ""),
        [step(*entry) for entry in AFTER],
        summary(scene.say("All parameters"), span(data_parameters=total)[whole(total)]),
    ]
    headings = (
        scene.say("Step"),
        scene.say("Shape it leaves"),
        scene.say("Parameters"),
        scene.say("Share of the model"),
    )
    sizes = scene.source.size_provenance
    return sheet(
        listing(headings, lines, "ends-in-bars anatomy"),
        chips(scene, (sizes, scene.say("the sizes")), (calculated(sizes), scene.say("the counts"))),
    )
