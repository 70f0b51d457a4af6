"""Each explanation is worked out again here, from its operands alone and without numpy."""

import math
import statistics
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.addresses import NAMES, any_address
from tpath_browser.analysis import steps
from tpath_browser.analysis.explain import column_for, explain, explain_probability, rank_of
from tpath_browser.model.activations import Address
from tpath_browser.model.edits import Edit, Part

RUNS = {
    "gpt2": "text=The United States of America",  # not a recorded example, which is float16
    "gpt2 altered": "text=Data visualization&off=pos,h1.1,h3.4,m3,b12&p=0.9&t=2",
    "tiny": "text=واحد اثنان ثلاثة واحد&k=0&t=1.5",
    "tiny altered": "text=واحد اثنان ثلاثة واحد&off=h1.5,m1,b2&t=0",
}


@pytest.fixture(scope="module", params=RUNS)
def live(request, scene_at):
    return scene_at(RUNS[request.param], live=True, model=request.param.split()[0])


@pytest.fixture(scope="module")
def weights(request, live):
    return request.getfixturevalue(f"{live.model.card.key}_weights")


def number(scene, address):
    if address.name not in ("logit", "probability"):
        return scene.trace.value(address)
    shares = scene.distribution(address.token)
    rank = rank_of(shares.ranking, address.index)
    return shares.ranking.logits[rank] if address.name == "logit" else shares.probability(rank)


def step_of(scene, address):
    if address.name == "probability":
        return explain_probability(scene.distribution(address.token), scene.state.t, address)
    question = column_for(scene.trace, address)
    return explain(scene.trace, address, question and scene.ask(question))


def recomputed(step, address, weights):
    match step:
        case steps.Lookup(row, column):
            return getattr(weights, address.name)[row, column]
        case steps.Sum(operands, history):
            total = math.fsum(operand.value for operand in operands)
            assert math.fsum(term.value for term in history) == pytest.approx(total, abs=1e-3)
            return total
        case steps.Products(left, right, bias):
            pairs = zip(left.values.tolist(), right.values.tolist(), strict=True)
            return math.fsum(x * w for x, w in pairs) + (bias or 0)
        case steps.Normalised(x, vector, mean, variance, epsilon, gain, bias):
            assert mean == pytest.approx(statistics.fmean(vector.values.tolist()), abs=1e-5)
            assert variance == pytest.approx(statistics.pvariance(vector.values.tolist()), 1e-5)
            return (x.value - mean) / math.sqrt(variance + epsilon) * gain + bias
        case steps.Scaled(product, head_width):
            return product.value / math.sqrt(head_width)
        case steps.Masked():
            return -math.inf if address.name == "scaled" else 0
        case steps.Share(scores, chosen, temperature):
            values = scores.values.tolist()
            top = max(values)
            powers = [math.exp((value - top) / (temperature or 1)) for value in values]
            return powers[chosen] / math.fsum(powers)
        case steps.Ranked(_, rank, kept):
            return 1 / kept if rank < kept else 0
        case steps.Gelu((x, _)):
            return x / 2 * (1 + math.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x**3)))
        case steps.Overwritten():
            return 0


def operands_of(step, random):
    """All single operands, and one from each vector that can be followed."""
    for field in vars(step).values():
        if isinstance(field, steps.Operand):
            yield field
        elif isinstance(field, steps.Vector) and field.address:
            index = random.randrange(len(field.values))
            yield steps.Operand(field.values[index], field.address(index))
        elif type(field) is tuple:
            yield from field


@settings(max_examples=15, derandomize=True, deadline=None, phases=[Phase.generate])
@given(seed=st.integers(0, 2**32))
def test_every_kind_of_value_follows_from_its_operands(live, weights, seed):
    random = Random(seed)
    for name in NAMES:
        address = any_address(live, name, random)
        step = step_of(live, address)
        expected = pytest.approx(number(live, address), rel=1e-4, abs=1e-4)
        assert recomputed(step, address, weights) == expected, address
        for value, source in operands_of(step, random):
            assert value == number(live, source), address
            assert Address.parse(str(source)) == source, address


@pytest.mark.parametrize("seed", range(5))
def test_any_trail_ends_at_an_embedding_or_a_switch(live, seed):
    random = Random(seed)
    address, seen = any_address(live, "probability", random), set()
    while operands := list(operands_of(step := step_of(live, address), random)):
        assert address not in seen
        seen.add(address)
        address = random.choice(operands).address
    assert isinstance(step, steps.Lookup | steps.Overwritten)


def test_a_zero_names_the_part_that_is_off(scene_at):
    trace = scene_at("text=واحد اثنان&off=pos,h1.5,m1,b2", live=True, model="tiny").trace
    causes = {
        "position_embedding.1.1": Part("positions"),
        "z.2.1.1.5": Part("head", 0, 4),
        "mlp_out.1.1.1": Part("mlp", 0),
        "attn_out.1.1.2": Part("block", 1),
        "mlp_out.1.1.2": Part("block", 1),
    }
    for spelled, part in causes.items():
        assert explain(trace, Address.parse(spelled)) == steps.Overwritten(Edit(part))
    assert isinstance(explain(trace, Address.parse("z.2.1.1.4")), steps.Products)
