"""Each column's title, and the view that a stage expands to."""

from htpy import Element, Node, button, div, h2, p, span
from markupsafe import Markup

from tpath_browser.app.link import fragment
from tpath_browser.features.path import OPEN
from tpath_browser.features.path.layout import by_word
from tpath_browser.model.edits import POSITIONS, Part, silencer
from tpath_browser.ui.labels import word_count
from tpath_browser.ui.language import translatable
from tpath_browser.ui.panels import draw_panel
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.controls import view_link
from tpath_browser.ui.widgets.glyphs import glyph

TITLES = {
    "tokens": translatable("Tokens"),
    "embedding": translatable("Embedding"),
    "qkv": translatable("Q · K · V"),
    "attention": translatable("Self-attention"),
    "mlp": translatable("MLP"),
    "output": translatable("Next token"),
}


def _heading(scene: Scene, stage: str, note: Node, *, on: bool = True) -> Node:
    return [
        div(".title")[h2[scene.say(TITLES[stage])], _magnifier(scene, stage)],
        p[note] if on else p(".switched-off")[scene.say("switched off")],
    ]


def _magnifier(scene: Scene, stage: str) -> Element:
    opened = scene.state[OPEN] == stage
    return button(
        ".button.icon",
        type="button",
        data_action="expand",
        data_expands=stage,
        data_holds_place=True,
        aria_expanded=str(opened).lower(),
        aria_label=scene.say("Expand: {stage}", stage=scene.say(TITLES[stage])),
    )[glyph("close" if opened else "magnifier")]


def tokens(scene: Scene) -> Node:
    count = len(scene.run.ids)
    note = scene.count("{n} token", "{n} tokens", count)
    if by_word(scene):
        words = word_count(scene.pieces)
        note = scene.count("{tokens} in {n} word", "{tokens} in {n} words", words, tokens=note)
    return _heading(scene, "tokens", note)


def embedding(scene: Scene) -> Node:
    note = scene.count("{n} number each", "{n} numbers each", scene.run.config.width)
    if POSITIONS in scene.run.off:
        note = Markup(span(".switched-off")[scene.say("no positions")])
    return _heading(scene, "embedding", note)


def qkv(scene: Scene) -> Node:
    return _heading(scene, "qkv", scene.say("query, key, value"))


def attention(scene: Scene) -> Node:
    on = not silencer(scene.run.off, Part("head", scene.block_index, scene.head_index))
    return _heading(scene, "attention", scene.say("the only place where tokens mix"), on=on)


def mlp(scene: Scene) -> Node:
    config = scene.run.config
    note = scene.say("{narrow} → {wide} → {narrow}", narrow=config.width, wide=config.mlp_width)
    return _heading(
        scene, "mlp", note, on=not silencer(scene.run.off, Part("mlp", scene.block_index))
    )


def output(scene: Scene) -> Node:
    question = scene.say("What comes after {token}?", token=scene.labels[scene.position])
    return div(".title")[h2[question], _magnifier(scene, "output")]


def before(scene: Scene) -> Node:
    count = scene.block_index
    return count > 0 and _others(scene.count("{n} block before", "{n} blocks before", count))


def after(scene: Scene) -> Node:
    count = scene.run.config.blocks - scene.block_index - 1
    title = scene.count("{n} more block", "{n} more blocks", count)
    return count > 0 and [_others(title), p[scene.say("same shape")]]


def _others(title: Markup) -> Element:
    return div(".title")[span[title]]


def detail(scene: Scene, stage: str) -> Node:
    if scene.state[OPEN] != stage:
        return None
    link = fragment(code=stage, section="python")
    return [
        draw_panel(scene, f"stages.{stage}.view"),
        p(".to-code")[view_link(scene, link)[scene.say("Read this stage’s Python")]],
    ]
