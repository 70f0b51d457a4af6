"""The console's starter exercises. Each runs as it stands, and then asks for a change."""

from typing import NamedTuple

from tpath_browser.ui.language import translatable


class Exercise(NamedTuple):
    title: str
    task: str
    code: str


EXERCISES = {
    "attention": Exercise(
        translatable("An attention row"),
        translatable(
            "Work out the last token’s attention from its query and the keys. Then leave the "
            "scaling out: do the weights grow sharper or flatter?"
        ),
        """\
block, head = trace.blocks[0], 0
query, keys = block.q[head, -1], block.k[head]

scores = keys @ query / np.sqrt(len(query))
powers = np.exp(scores - scores.max())
mine = powers / powers.sum()

print(mine.round(3))
print(np.allclose(mine, block.pattern[head, -1], atol=1e-4))
""",
    ),
    "temperature": Exercise(
        translatable("Temperature"),
        translatable(
            "Turn the five best logits into probabilities. Then find the temperature at which the "
            "best token gets exactly half."
        ),
        """\
for temperature in (0.2, 0.8, 2.0):
    powers = np.exp((logits[:5] - logits[0]) / temperature)
    print(temperature, (powers / powers.sum()).round(4))
""",
    ),
    "stream": Exercise(
        translatable("The residual stream"),
        translatable(
            "Rebuild the last token’s stream by addition alone, and watch its length. Then leave "
            "the attention or the MLPs out: which adds more?"
        ),
        """\
stream = trace.embedding.total[-1]
for number, block in enumerate(trace.blocks, start=1):
    stream = stream + block.attn_out[-1] + block.mlp_out[-1]
    print(number, f"{np.linalg.norm(stream):.1f}")

print(np.allclose(stream, trace.stream[-1], atol=1e-3))
""",
    ),
    "sinks": Exercise(
        translatable("Find the sinks"),
        translatable(
            "Count the heads that put over half of their weight on the first token. Then look for "
            "the head that attends most to the previous token."
        ),
        """\
patterns = np.stack([block.pattern for block in trace.blocks])
print(patterns.shape)

on_first = patterns[:, :, -1, 0]
print((on_first > 0.5).sum(axis=1))
""",
    ),
    "tokenizer": Exercise(
        translatable("Tokens in two languages"),
        translatable(
            "Count the tokens that one word takes in English and in Arabic. Then try your own name."
        ),
        """\
words = ["university"]
words.append("جامعة")

for word in words:
    ids = tokenizer.encode(word)
    print(len(ids), [tokenizer.piece(token) for token in ids])
""",
    ),
}
