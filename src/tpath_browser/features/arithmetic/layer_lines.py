"""Worked lines for the two layers that come back all along the path: LayerNorm and a matrix."""

from dataclasses import dataclass, field

from htpy import Element, Node
from markupsafe import Markup

from tpath_browser.analysis.explain import column_for
from tpath_browser.features.arithmetic.mathml import DIGITS, fraction, named, operand, row
from tpath_browser.features.arithmetic.worked import products, worked
from tpath_browser.model.activations import Address
from tpath_browser.model.equations import layer_norm, spread
from tpath_browser.model.provenance import Provenance
from tpath_browser.model.weights import Floats, Norm
from tpath_browser.ui.numbers import decimal, isolated
from tpath_browser.ui.scene import NeedsModel, NotYet, Scene
from tpath_browser.ui.widgets.vectors import traced_value


def result(scene: Scene, where: Address, value: float) -> Element:
    return traced_value(scene, where, value, DIGITS)


def norm_line(
    scene: Scene, title: Node, symbols: str, values: Floats, norm: Norm, where: Address
) -> Element:
    """`symbols` names the output and the input, as "u x"."""
    after, before = symbols.split()
    formula = row(f"{after}_1 =", fraction(f"{before}_1 − μ", "σ"), "× γ_1 + β_1")
    centred = row(float(values[0]), "−", operand(values.mean()))
    pieces = [
        fraction(centred, float(spread(values, norm.epsilon)[0])),
        row("×", operand(norm.gain[0])),
        row("+", operand(norm.bias[0])),
    ]
    return worked(
        where.name, title, formula, pieces, result(scene, where, layer_norm(values, norm)[0])
    )


def silent_line(scene: Scene, title: Node, symbol: str, where: Address) -> Element:
    outcome, note = result(scene, where, 0), scene.say("This part is switched off.")
    return worked(where.name, title, f"{symbol} = 0", (), outcome, note)


@dataclass
class Layers:
    """Draws the lines that take weights, and notes whether it had them."""

    scene: Scene
    need_model: bool = False
    claims: list[tuple[Provenance, str]] = field(default_factory=list)

    def line(
        self,
        title: Node,
        formula: str,
        inputs: Floats,
        where: Address,
        *,
        outputs: int,
        shown: Node,
        followed: int = 0,
    ) -> Element:
        """`shown` is the result, and `followed` the input that an earlier line worked out."""
        scene, name, column = self.scene, where.name, column_for(self.scene.trace, where)
        if column is None:
            return silent_line(scene, title, formula.split()[0], where)
        shapes = isolated(f"[{len(inputs):,}] · [{len(inputs):,} × {outputs:,}] → [{outputs:,}]")
        try:
            answer = scene.ask(column)
        except NotYet as missing:
            self.need_model |= isinstance(missing, NeedsModel)
            return worked(name, title, formula, (), shown, shapes)
        pieces = products(scene, inputs, answer["weights"], followed)
        bias = float(answer["bias"][0]) if "bias" in answer else 0.0
        if "bias" in answer:
            pieces.append(row("+", named(operand(bias), scene.say("bias"))))
        self.claims = [(scene.model.live.values, scene.say("the matrices"))]
        if scene.run.values.compressed == scene.model.live.values.compressed:
            return worked(name, title, formula, pieces, shown, shapes)
        # A recording was made with the exact weights, and these are the compressed ones.
        total = decimal(float(inputs.astype(float) @ answer["weights"]) + bias, DIGITS)
        exact = scene.say("With uncompressed weights: {value}", value=shown)
        return worked(name, title, formula, pieces, total, [shapes, Markup(" · "), exact])
