"""Each worked line is recomputed from the operands that it prints, as a student would."""

import math
import re
from xml.etree import ElementTree

import pytest

from tpath_browser.analysis.queries import Column
from tpath_browser.model.activations import Address
from tpath_browser.ui.panels import draw_panel

SIGNS = str.maketrans({"−": "-", "×": "*", ",": None, "*": None})
FUNCTIONS = {"e": math.e, "sin": math.sin, "tanh": math.tanh}
WEIGHTED = {"q", "k", "v", "attn_out", "mlp_pre", "mlp_out", "logit"}


def as_python(node, numbers):
    """MathML as an expression. Each number goes into `numbers`, and is n[i] in the expression."""
    if node.tag == "mn":
        numbers.append(node.text.translate(SIGNS))
        return f"n[{len(numbers) - 1}]"
    if node.tag in ("mi", "mo"):
        return node.text.translate(SIGNS)
    parts = [as_python(child, numbers) for child in node if child.tag != "mtext"]
    forms = {"mfrac": "(({})/({}))", "msup": "({})**({})", "msqrt": "({})**0.5"}
    return forms[node.tag].format(*parts) if node.tag in forms else " ".join(parts)


def rounding(printed):
    """How far a printed number may be from the true one. Whole numbers and constants are exact."""
    digits = len(printed.partition(".")[2])
    return 0.5 * 10.0**-digits if 2 <= digits <= 4 else 0


def lines_of(scene, panel="arithmetic.in_full.in_full"):
    found = re.findall(r'<li class="worked".*?</li>', draw_panel(scene, panel))
    return [ElementTree.fromstring(str(line)) for line in found]


def printed_result(line):
    return "".join(line.find(".//*[@class='result']").itertext()).translate(SIGNS)


def recomputed(lines):
    """Checks every line that has operands, and gives their names."""
    checked = []
    for line in lines:
        printed, pieces = [], line.findall("*[@class='filled']/math")
        if not pieces:
            continue
        expression = " ".join(as_python(piece, printed) for piece in pieces)

        def value(moved=None, printed=printed, expression=expression):
            n = [float(text) + rounding(text) * (at == moved) for at, text in enumerate(printed)]
            return eval(expression, FUNCTIONS | {"n": n})

        result = printed_result(line)
        slack = sum(abs(value(at) - value()) for at in range(len(printed))) + rounding(result)
        assert abs(value() - float(result)) <= 1.05 * slack + 1e-4, (line.get("data-line"), printed)
        checked.append(line.get("data-line"))
    return checked


@pytest.mark.parametrize(
    "link",
    [
        "lang=ar",
        "lang=en&source=course&token=1&block=12&head=12&k=1",
        "lang=en&source=course&token=2&block=6&head=3&p=0.9&t=2",
        "lang=en",
        "lang=en&block=5&head=12&token=4&k=0&t=10",
        "lang=ar&text=تصوير البيانات يمكّن المستخدمين من&block=11&t=0.05",
    ],
)
def test_lines_without_the_model_add_up(scene_at, link):
    scene = scene_at(link)
    lines = lines_of(scene)
    assert len(lines) == 22
    assert {line.get("data-line") for line in lines} - set(recomputed(lines)) == WEIGHTED
    assert 'class="offer"' in draw_panel(scene, "arithmetic.in_full.in_full")


@pytest.mark.parametrize(
    ("link", "tiny", "count"),
    [
        ("block=7&head=9&token=5", False, 22),
        ("block=3&head=5&text=واحد اثنان ثلاثة", True, 22),
        ("block=2&head=2&off=pos,h2.2,m2", True, 20),
        ("block=2&off=b2&t=0", True, 18),
    ],
)
def test_lines_with_the_model_add_up(scene_at, link, tiny, count):
    scene = scene_at(link, live=True, tiny=tiny)
    assert len(recomputed(lines_of(scene))) == count
    assert 'class="offer"' not in draw_panel(scene, "arithmetic.in_full.in_full")


def test_a_recording_with_other_weights_shows_both_results(scene_at, gpt2_weights):
    scene, column = scene_at("lang=en"), Column("attn_out", 0, 0)
    answer = column.answer(gpt2_weights, scene.trace)
    scene.run.learn(column, answer | {"weights": 1.1 * answer["weights"]})
    (line,) = (line for line in lines_of(scene) if line.get("data-line") == "attn_out")
    assert recomputed([line]) == ["attn_out"]
    assert f"{scene.block.attn_out[-1, 0]:.3f}" in "".join(line[-1].itertext()).translate(SIGNS)


def test_each_result_is_the_number_at_its_address(scene_at):
    scene, checked = scene_at("block=4&head=7&token=5"), 0
    for line in lines_of(scene):
        button = line.find(".//button")
        if button is not None and line.get("data-line") not in ("logit", "probability"):
            address = Address.parse(button.get("data-set").removeprefix("value="))
            assert float(printed_result(line)) == pytest.approx(
                scene.trace.value(address), abs=6e-4
            )
            checked += 1
    assert checked == 17


def test_the_sinusoids_lines_add_up(scene_at):
    lines = lines_of(scene_at("token=4"), "lesson.positions.sinusoid_and_learned")
    assert len(recomputed(lines)) == 2
