"""Each kind of step as a formula, and as the same with numbers that a calculator can check."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from tpath_browser.analysis import steps
from tpath_browser.analysis.steps import Operand, largest_terms
from tpath_browser.app.readers import written
from tpath_browser.features.arithmetic.mathml import fraction, named, power, root, row
from tpath_browser.model.activations import Address
from tpath_browser.model.equations import LONGEST_WAVE, gelu
from tpath_browser.ui.numbers import DIGITS, Round, as_printed
from tpath_browser.ui.scene import Scene

SHOWN_TERMS = 3
LOGIT_DIGITS, FINE_DIGITS = 2, 4

# For each kind of step, what its formula calls the result and then the operands.
LETTERS = {
    "stream": "y a b",
    "add": "y a b",
    "norm": "y x γ β",
    "matrix": "y x_i w_i b",
    "dot": "q·k q_i k_i",
    "mix": "z a_j v_j",
    "scale": "s q·k",
    "softmax": "p s m",
    "gelu": "y x",
}


class Given(NamedTuple):
    """What a letter of a formula stands for."""

    letter: str
    meaning: str
    shown: str
    address: Address | None = None


class Working(NamedTuple):
    formula: str
    pieces: Sequence[str] = ()  # the numbers put in; a line may break between pieces
    result: float = 0  # of the numbers as they are printed
    digits: int = DIGITS
    givens: Sequence[Given] = ()
    name: str = ""  # of a result on the way, which has no address


def digits_of(address: Address) -> int:
    if address.activation.step == "softmax":
        return FINE_DIGITS
    return LOGIT_DIGITS if address.activation.of_the_vocabulary else DIGITS


def workings(
    scene: Scene, step: steps.Step, address: Address, letters: str = "", followed: int | None = None
) -> list[Working]:
    """The last gives the addressed number. A long sum starts with its `followed` term."""
    names = (letters or LETTERS.get(address.activation.step, "y")).split()
    match step:
        case steps.Wave():
            return [wave(step)]
        case steps.Sum():
            return [_sum(scene, step, *names)]
        case steps.Products():
            names = names[:3] if address.activation.of_the_vocabulary else names  # it has no bias
            return [_products(scene, step, digits_of(address), followed, *names)]
        case steps.Normalised():
            return [_mean(scene, step), _spread(scene, step), _norm(scene, step, *names)]
        case steps.Scaled():
            return [_scaled(scene, step, *names)]
        case steps.Gelu():
            return [_gelu(scene, step, *names)]
        case steps.Share(scores, chosen, temperature):
            before = _tempered(scene, scores.operand(chosen), temperature)
            return [*before, _share(scene, step, *names)]
        case steps.Ranked(logit, rank, kept, temperature):
            certain = Working(f"{names[0]} = {int(rank < kept)}")
            return [*_tempered(scene, logit, temperature), certain]
        case steps.Overwritten():
            return [Working(f"{names[0]} = 0")]
        case steps.Lookup() | steps.Masked():
            return []


def given(scene: Scene, letter: str, operand: Operand, text: Callable[[float], str]) -> Given:
    meaning = scene.say(operand.address.activation.title)
    return Given(letter, meaning, text(operand.value), operand.address)


def _others(scene: Scene, total: str, count: int) -> list[str]:
    """The terms that are not written out, as one."""
    words = scene.count("{n} more term", "{n} more terms", count)
    return [row("+", named(total, words))] if count > 0 else []


def wave(step: steps.Wave) -> Working:
    name, function = ("cos", math.cos) if step.dimension % 2 else ("sin", math.sin)
    even = step.dimension // 2 * 2

    def shape(position: str, exponent: str) -> str:
        return row(f"{name} (", fraction(position, power(str(LONGEST_WAVE), exponent)), ")")

    formula = row(f"PE ( pos , {step.dimension} ) =", shape("pos", f"{even} / d"))
    filled = shape(str(step.position), f"{even} / {step.width}")
    result = function(step.position / LONGEST_WAVE ** (even / step.width))
    return Working(formula, [filled], result, FINE_DIGITS)


def _sum(scene: Scene, step: steps.Sum, y: str, a: str, b: str) -> Working:
    first, second = step.operands
    r, result = as_printed(lambda r: r(first.value) + r(second.value))
    givens = [given(scene, a, first, r.text), given(scene, b, second, r.text)]
    filled = " + ".join(each.shown for each in givens)
    return Working(f"{y} = {a} + {b}", [filled], result, givens=givens)


def _products(
    scene: Scene, step: steps.Products, digits: int, followed: int | None, *letters: str
) -> Working:
    y, x, w, *b = letters
    formula = " + ".join([f"{y} = ∑ {x} × {w}", *b])
    if step.right is None:
        return Working(formula)
    left, right, bias = step.left.values, step.right.values, step.bias or 0
    terms = left.astype(np.float64) * right
    first = [] if followed is None else [followed]
    shown = list(dict.fromkeys(first + largest_terms(terms, SHOWN_TERMS)))[:SHOWN_TERMS]
    rest = np.delete(terms, shown).sum()
    r, result = as_printed(
        lambda r: sum(r(left[at]) * r(right[at]) for at in shown) + r(rest) + r(bias), digits
    )
    pieces = [f"+ {r.text(left[at])} × {r.text(right[at])}" for at in shown]
    pieces[0] = pieces[0].removeprefix("+ ")
    pieces += _others(scene, r.text(rest), len(terms) - len(shown))
    if step.bias is not None:
        pieces.append(row("+", named(r.text(bias), scene.say("bias"))))
    return Working(formula, pieces, result, digits)


def _mean(scene: Scene, step: steps.Normalised) -> Working:
    x, width = step.x.value, len(step.vector.values)
    rest = step.mean * width - x
    r, result = as_printed(lambda r: (r(x) + r(rest)) / width)
    filled = fraction(row(r.text(x), *_others(scene, r.text(rest), width - 1)), str(width))
    return Working(row("μ =", fraction("∑ x_i", "d")), [filled], result, name="mean")


def _spread(scene: Scene, step: steps.Normalised) -> Working:
    width, epsilon = len(step.vector.values), np.format_float_positional(step.epsilon)
    r, result = as_printed(lambda r: math.sqrt(r(step.variance * width) / width + step.epsilon))
    formula = row("σ =", root(fraction(row("∑", power("( x_i − μ )", "2")), "d"), "+ ε"))
    filled = root(fraction(r.text(step.variance * width), str(width)), f"+ {epsilon}")
    guard = Given("ε", scene.say("Guard against dividing by 0"), epsilon)
    return Working(formula, [filled], result, givens=[guard], name="spread")


def _norm(scene: Scene, step: steps.Normalised, y: str, x: str, gain: str, bias: str) -> Working:
    def shape(x: str, mean: str, spread: str, gain: str, bias: str) -> list[str]:
        return [fraction(f"{x} − {mean}", spread), f"× {gain}", f"+ {bias}"]

    spread = math.sqrt(step.variance + step.epsilon)
    r, result = as_printed(
        lambda r: (r(step.x.value) - r(step.mean)) / r(spread) * r(step.gain) + r(step.bias)
    )
    givens = [
        given(scene, x, step.x, r.text),
        Given("μ", scene.say("Mean of the vector"), r.text(step.mean)),
        Given("σ", scene.say("Spread of the vector"), r.text(spread)),
        Given(gain, scene.say("Gain"), r.text(step.gain)),
        Given(bias, scene.say("Bias"), r.text(step.bias)),
    ]
    formula = row(f"{y} =", *shape(*(each.letter for each in givens)))
    return Working(formula, shape(*(each.shown for each in givens)), result, givens=givens)


def _scaled(scene: Scene, step: steps.Scaled, y: str, x: str) -> Working:
    r, result = as_printed(lambda r: r(step.product.value) / math.sqrt(step.head_width))
    product = given(scene, x, step.product, r.text)
    formula = row(f"{y} =", fraction(x, root("d_head")))
    filled = fraction(product.shown, root(str(step.head_width)))
    return Working(formula, [filled], result, givens=[product])


def _gelu(scene: Scene, step: steps.Gelu, y: str, x: str) -> Working:
    def shape(x: str) -> list[str]:
        cubic = row("+ 0.044715 ×", power(x, "3"), ") ) )")
        return [row(fraction(x, "2"), "× ( 1"), row("+ tanh (", root("2 / π")), f"× ( {x}", cubic]

    r, result = as_printed(lambda r: float(gelu(np.array(r(step.x.value)))))
    neuron = given(scene, x, step.x, r.text)
    return Working(row(f"{y} =", *shape(x)), shape(neuron.shown), result, givens=[neuron])


def _tempered(scene: Scene, logit: Operand, temperature: float | None) -> list[Working]:
    if not temperature:
        return []
    r, result = as_printed(lambda r: r(logit.value) / temperature, LOGIT_DIGITS)
    above = given(scene, "l", logit, r.text)
    below = Given("T", scene.say("Temperature"), written(temperature))
    formula, filled = row("s =", fraction("l", "T")), fraction(above.shown, below.shown)
    return [Working(formula, [filled], result, LOGIT_DIGITS, [above, below], "tempered")]


def _share(scene: Scene, step: steps.Share, y: str, s: str, m: str) -> Working:
    """The total writes out two terms: the best score's, and the chosen or the second best one's."""
    scores = step.scores.values.astype(np.float64) / (step.temperature or 1)
    best = int(scores.argmax())
    shown = list(dict.fromkeys([best, step.chosen, *steps.strongest(scores, 2)]))[:2]
    rest = np.exp(np.delete(scores, shown) - scores[best]).sum()

    def calculate(r: Round) -> float:
        powers = {at: math.exp(r(scores[at]) - r(scores[best])) for at in shown}
        return powers[step.chosen] / (sum(powers.values()) + r(rest))

    def term(score: str, largest: str) -> str:
        return "1" if score == largest else power("e", f"{score} − {largest}")

    r, result = as_printed(calculate, FINE_DIGITS)
    own, top = r.text(scores[step.chosen]), r.text(scores[best])
    second = [row("+", term(r.text(scores[at]), top)) for at in shown[1:]]
    total = row("1", *second, *_others(scene, r.text(rest), len(scores) - len(shown)))
    address = None if step.temperature else step.scores.operand(step.chosen).address
    givens = [
        Given(s, scene.say("This token’s score"), own, address),
        Given(m, scene.say("The largest score"), top),
    ]
    formula = row(f"{y} =", fraction(term(s, m), row("∑", term(f"{s}_j", m))))
    return Working(formula, [fraction(term(own, top), total)], result, FINE_DIGITS, givens)
