"""All printed arithmetic is done again from its text, in exact decimals, as on a calculator."""

import math
import re
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.addresses import NAMES, any_address
from tpath_browser.app.state import State
from tpath_browser.features.arithmetic.worked import number_at
from tpath_browser.features.lab.number import VALUE
from tpath_browser.features.tour import readouts
from tpath_browser.model.activations import ACTIVATIONS, Address
from tpath_browser.ui.numbers import decimal_text, percent_text
from tpath_browser.ui.panels import draw_panel

CHAPTER = "arithmetic.in_full.in_full"
SIGNS = str.maketrans({"−": "-", "×": "*", ",": None, "*": None})
CALCULATOR = {"D": Decimal, "e": Decimal(1).exp(), "π": Decimal(math.pi)} | {
    name: lambda x, name=name: Decimal(getattr(math, name)(x)) for name in ("sin", "cos", "tanh")
}
WEIGHTED = {name for name, activation in ACTIVATIONS.items() if activation.step == "matrix"}
SOURCES = {
    "course": ("source=course&k=0", {}),
    "course in Arabic": ("lang=ar&source=course&p=0.9&t=2", {}),
    "recording": ("k=0&t=0.7", {}),
    "live": ("text=The United States of&k=50", {"live": True}),
    "altered": ("text=واحد اثنان ثلاثة&off=pos,h1.5,m1&t=0.05", {"live": True, "model": "tiny"}),
    "small Arabic": ("lang=ar&source=model&k=0&t=1.3", {"model": "arabic"}),
}


@pytest.fixture(scope="module", params=SOURCES)
def scene(request, scene_at):
    link, options = SOURCES[request.param]
    return scene_at(link, **options)


def parsed(markup):
    closed = re.sub(r"<(img|input)([^>]*)>", "", str(markup))
    valued = re.sub(r" (data-[\w-]+|selected|hidden|disabled)(?=[ >])", "", closed)
    return ElementTree.fromstring(f"<div>{valued}</div>")


def text_of(node):
    return "".join(node.itertext())


def number(node):
    return Decimal(text_of(node).translate(SIGNS))


def gives(value, printed):
    return value.quantize(printed, ROUND_HALF_UP) == printed


def keyed_in(node):
    """MathML as a Python expression."""
    if node.tag == "mn":
        return f"D('{node.text.translate(SIGNS)}')"
    if node.tag in ("mi", "mo"):
        return node.text.translate(SIGNS)
    parts = [keyed_in(child) for child in node if child.tag != "mtext"]
    forms = {"mfrac": "(({})/({}))", "msup": "({})**({})", "msqrt": "({}).sqrt()"}
    return forms[node.tag].format(*parts) if node.tag in forms else " ".join(parts)


def adds_up(line):
    """Checks a worked line, and tells whether it had any numbers put in."""
    if not (pieces := line.findall("*[@class='filled']/math")):
        return False
    expression, result = " ".join(map(keyed_in, pieces)), line.find(".//*[@class='result']")
    assert gives(eval(expression, dict(CALCULATOR)), number(result)), (expression, text_of(result))
    return True


def check_table(table, address, headline, temperature):
    rows = [[number(cell) for cell in row[1:] if text_of(cell) != "–"] for row in table[1]]
    total, kind = number(table.find("tfoot/tr/td")), address.activation.step
    assert gives(sum(row[-1] for row in rows), total)
    for *operands, term in (row for row in rows if len(row) > 1):
        if kind == "softmax":
            divisor = Decimal(str(temperature)) if address.name == "probability" else 1
            assert gives(((operands[0] - rows[0][0]) / divisor).exp(), term)
        elif kind not in ("stream", "add"):
            assert gives(math.prod(operands), term)
    if kind == "softmax":
        total = number(table.find("tbody/tr[@class='selected']")[-1]) / total
    assert gives(total, headline)


@settings(max_examples=12, derandomize=True, deadline=None, phases=[Phase.generate])
@given(seed=st.integers(0, 2**32))
def test_every_step_in_the_drawer_gives_its_printed_result(scene, seed):
    random, worked = Random(seed), set()
    for name in NAMES:
        address = any_address(scene, name, random)
        if address.activation.of_two_tokens:  # a masked one has no arithmetic
            address = address._replace(index=min(address.index, address.token))
        selected = replace(scene, state=scene.state | {VALUE: address})
        drawer = parsed(draw_panel(selected, "lab.number.drawer.contents"))
        lines = drawer.findall(".//*[@class='step']")
        if not all([adds_up(line) for line in lines] or [False]):
            continue
        worked.add(address.activation.step)
        result = number(lines[-1].find(".//*[@class='result']"))
        last_digit = 10.0 ** result.as_tuple().exponent
        true = pytest.approx(number_at(scene, address)[0], abs=0.7 * last_digit, rel=2e-6)
        assert float(result) == true, address
        for table in drawer.findall(".//table[@class='table terms']"):
            check_table(table, address, result, scene.state.t)
    assert worked >= {"stream", "add", "norm", "dot", "scale", "softmax", "gelu"}
    assert ("matrix" in worked) == (scene.source.origin == "live")


def lines_of(scene, panel=CHAPTER):
    found = re.findall(r'<li class="worked".*?</li>', draw_panel(scene, panel))
    return [ElementTree.fromstring(str(line)) for line in found]


def worked_names(lines):
    return [line.get("data-line") for line in lines if adds_up(line)]


@pytest.mark.parametrize(
    "link",
    [
        "lang=ar&source=course",
        "source=course&token=1&block=12&head=12",
        "source=course&token=2&block=6&head=3&p=0.9&t=2",
        "lang=en",
        "block=5&head=12&token=4&k=0&t=10",
        "lang=ar&source=model&text=تصوير البيانات يمكّن المستخدمين من&block=11&t=0.05",
    ],
)
def test_lines_without_the_model_add_up(scene_at, link):
    scene = scene_at(link)
    lines = lines_of(scene)
    assert len(lines) == 22
    assert {line.get("data-line") for line in lines} - set(worked_names(lines)) == WEIGHTED
    assert 'class="offer"' in draw_panel(scene, CHAPTER)


@pytest.mark.parametrize(
    ("link", "model", "count"),
    [
        ("text=The United States of&block=7&head=9&token=3", "gpt2", 22),
        ("block=2&head=2", "arabic", 22),
        ("block=3&head=5&text=واحد اثنان ثلاثة&k=1", "tiny", 21),
        ("block=2&head=2&off=pos,h2.2,m2", "tiny", 20),
        ("block=2&off=b2&t=0", "tiny", 18),
    ],
)
def test_lines_with_the_model_add_up(scene_at, link, model, count):
    scene = scene_at(link, live=True, model=model)
    assert len(worked_names(lines_of(scene))) == count
    assert 'class="offer"' not in draw_panel(scene, CHAPTER)


def test_a_recording_with_other_weights_shows_both_results(scene_at):
    scene = scene_at("block=1", live=True)
    (line,) = (line for line in lines_of(scene) if line.get("data-line") == "attn_out")
    assert adds_up(line)
    assert line.find("*[@class='filled']//button") is None
    recorded = decimal_text(scene.block.attn_out[-1, 0], 3)
    assert text_of(line[-1]).endswith(f"With uncompressed weights: {recorded}")


def test_each_result_is_the_number_at_its_address(scene_at):
    scene = scene_at("block=4&head=7&token=5")
    buttons = [button for line in lines_of(scene) for button in line.iter("button")]
    assert len(buttons) == 19
    for button in buttons:
        value, _ = number_at(scene, Address.parse(button.get("data-set").removeprefix("value=")))
        assert gives(Decimal(value), number(button))


def test_the_sinusoids_lines_add_up(scene_at):
    lines = lines_of(scene_at("token=4"), "lesson.positions.sinusoid_and_learned")
    assert worked_names(lines) == ["sinusoid", "sinusoid"]


def at_every_token(scene):
    for token in range(1, len(scene.run.ids) + 1):
        yield replace(scene, state=scene.state | {State.token: token, State.block: token})


def test_the_tours_sentences_add_up(scene):
    for here in at_every_token(scene):
        for readout in (readouts.attention_added, readouts.mlp_added):
            before, added, after = map(number, parsed(readout(here)).iter("button"))
            assert gives(before + added, after)
        for gap, times in re.findall(r"<sup>(.*?)</sup> ≈ (.*?)<", readouts.odds(here)):
            assert gives(Decimal(gap).exp(), Decimal(times.translate(SIGNS)))


def test_a_position_is_never_said_to_add_nothing(scene):
    for here in at_every_token(scene):
        numbers = list(map(number, parsed(readouts.position_added(here)).iter("button")))
        assert numbers == [] if scene.run.off else numbers[1] != 0


def test_every_logit_of_the_output_stage_divides_as_printed(scene):
    for here in at_every_token(scene):
        stage = parsed(draw_panel(here, "stages.output.view"))
        rows = [row for row in stage.iterfind(".//tbody/tr") if row.get("class") != "rest"]
        divisions = [(number(row[1]), number(row[2])) for row in rows]
        example = re.search(r"(\S+) ÷ \S+ = ([−\d,.]*\d)", text_of(stage))
        divisions.append(tuple(Decimal(text.translate(SIGNS)) for text in example.groups()))
        assert len(divisions) > 2
        assert all(gives(logit / Decimal(str(scene.state.t)), by_t) for logit, by_t in divisions)


def test_halves_are_rounded_away_from_zero():
    halves = (0.125, 0.375, -0.125, 1.005, -137.90 / 0.8, -0.004)
    assert " ".join(map(decimal_text, halves)) == "0.13 0.38 −0.13 1.01 −172.38 0.00"
    assert percent_text(0.0625) == "6.3%"
