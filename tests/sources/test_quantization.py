import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from tests.hard_texts import HARD_TEXTS
from tests.reference import RUNS
from tpath_browser.model import gpt2
from tpath_browser.model.equations import softmax
from tpath_browser.model.passes import forward
from tpath_browser.model.weights import Weights
from tpath_browser.sources.wire.packing import compress, decompress, pack, unpack
from tpath_browser.sources.wire.quantization import Decoder, encode_piece

PROMPTS = (
    [run["text"] for run in RUNS]
    + HARD_TEXTS[:10]
    + """\
The weather tomorrow will be
She opened the door and saw a
In 1969, astronauts landed on the
To be honest, I never thought that
Water boils at a temperature of
The quick brown fox jumps over the
Dear Professor Smith, I am writing to
Shares of the company fell after it
Mix two cups of flour with a
The patient was admitted with severe
Once upon a time there lived a
A prime number is a number that
Why is the sky blue? Because
The match ended in a draw after
Our results suggest that larger models
Monday, Tuesday, Wednesday,
The Nile flows north through
He picked up the guitar and began to
2, 4, 8, 16, 32,
Thank you very much for your
Le petit chat est sur la
def fibonacci(n): return
import numpy as
for (int i = 0; i <
SELECT name FROM students WHERE
<a href="https://
ذهب الطالب إلى المكتبة
اللغة العربية من أكثر اللغات
كان الجو جميلاً في الصباح
عاصمة مصر هي
يتعلم النموذج من النصوص
كم عدد أيام الأسبوع؟
The word كتاب means
شربت كوباً من""".split("\n")
)

TENSORS = arrays(
    np.float32,
    array_shapes(min_dims=2, max_dims=2, max_side=45),
    elements=st.floats(-90, 90, width=32),
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(TENSORS, st.integers(1, 50), st.booleans())
def test_decoding_is_within_half_a_step_in_any_order(tensor, rows, with_exact):
    exact, decoder = np.array([0] * with_exact, int), Decoder()
    for start in reversed(range(0, len(tensor), rows)):
        shard = pack(encode_piece("w", tensor, slice(start, start + rows), exact))
        decoder.decode(unpack(shard))
    decoded = decoder.tensors()
    assert np.abs(decoded["w"] - tensor).max() <= np.abs(tensor).max() / 511 * 0.51 + 1e-7
    assert (decoded["w"][:, exact] == tensor[:, exact]).all()


def test_packing_keeps_names_types_and_shapes():
    given = {"ب": np.arange(3, dtype=np.uint8), "none": np.zeros((0, 4)), "one": np.array(2.5)}
    for back in (unpack(pack(given)), decompress(compress(given))):
        assert list(back) == list(given)
        for name, array in given.items():
            np.testing.assert_array_equal(back[name], array, strict=True)


def test_the_live_weights_stay_close_to_float32(gpt2_model, gpt2_weights, tokenizer):
    decoder = Decoder()
    for path in gpt2_model.shards.values():
        decoder.decode(unpack(path.read_bytes()))
    live = Weights.from_tensors(gpt2_weights.config, decoder.tensors())

    def logits(weights, ids):
        return gpt2.logits(weights, forward(weights, ids).stream[-1:])[0] / 0.8

    errors = []
    for text in PROMPTS:
        exact, rounded = (
            logits(weights, tokenizer.encode(text)) for weights in (gpt2_weights, live)
        )
        top = np.argsort(-exact)[:5]
        over_all = np.abs(softmax(exact) - softmax(rounded))[top].max()
        over_five = np.abs(softmax(exact[top]) - softmax(rounded[top])).max()
        errors.append(100 * max(over_all, over_five))
    print(f"{len(errors)} prompts: mean {np.mean(errors):.2f}, worst {max(errors):.2f} points")
    assert len(errors) >= 50
    assert np.mean(errors) <= 0.25
    assert max(errors) <= 1.0
    assert gpt2_model.card.download_size <= 170e6
