"""Stepping along the blocks, and across the heads."""

from weakref import WeakKeyDictionary

import numpy as np
from htpy import Element, Node, b, button, div, span
from markupsafe import Markup

from tpath_browser.analysis.thumbnails import small_patterns
from tpath_browser.model.edits import Part, silencer
from tpath_browser.model.trace import BlockTrace
from tpath_browser.ui.numbers import isolated
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets import pictures
from tpath_browser.ui.widgets.glyphs import glyph
from tpath_browser.ui.widgets.head_kinds import designed_head_name

_drawn: WeakKeyDictionary[BlockTrace, list[str]] = WeakKeyDictionary()


def _arrow(direction: str, axis: str, name: Markup) -> Element:
    action = f"{direction}-{axis}"
    return button(".button.icon", type="button", data_action=action, aria_label=name)[
        glyph(direction)
    ]


def _choices(
    key: str, chosen: int, names: list[Markup], on: list[bool], faces: list[str], group: Markup
) -> Element:
    buttons = (
        f'<button type="button" data-set="{key}={index + 1}" aria-label="{name}" title="{name}" '
        f'aria-pressed="{str(index == chosen).lower()}" tabindex="{0 if index == chosen else -1}"'
        f"{'' if on[index] else ' class=switched-off'}>{faces[index]}</button>"
        for index, name in enumerate(names)
    )
    return div(".choices", role="group", aria_label=group, data_arrows=len(names))[
        Markup("".join(buttons))
    ]


def blocks(scene: Scene) -> Node:
    total, chosen = scene.run.config.blocks, scene.block_index
    names = [scene.say("Block {n} of {total}", n=n + 1, total=total) for n in range(total)]
    on = [Part("block", block) not in scene.run.off for block in range(total)]
    return [
        b[names[chosen]],
        _arrow("previous", "block", scene.say("Previous block")),
        _choices("block", chosen, names, on, [""] * total, scene.say("Blocks")),
        _arrow("next", "block", scene.say("Next block")),
        span(".axis")[scene.say("depth: one after another")],
    ]


def heads(scene: Scene) -> Node:
    total, chosen = scene.run.config.heads, scene.head_index
    names = [scene.say("Head {n} of {total}", n=n + 1, total=total) for n in range(total)]
    on = [
        not silencer(scene.run.off, Part("head", scene.block_index, head)) for head in range(total)
    ]
    design = scene.source.design
    note = designed_head_name(scene, design, chosen) if design else scene.say("side by side")
    return [
        _choices("head", chosen, names, on, _thumbnails(scene), scene.say("Heads")),
        _arrow("previous", "head", scene.say("Previous head")),
        span(".name")[b[names[chosen]], span[note]],
        _arrow("next", "head", scene.say("Next head")),
    ]


def _thumbnails(scene: Scene) -> list[str]:
    if not scene.block_arrived:
        return [""] * scene.run.config.heads
    if (block := scene.block) not in _drawn:
        patterns = small_patterns(block)
        shades = patterns / patterns.max(axis=-1, keepdims=True)
        addresses = (pictures.shaded(head, "attention") for head in shades * np.sqrt(shades))
        _drawn[block] = [f'<img src="{address}" alt="">' for address in addresses]
    return _drawn[block]


def width_rule(scene: Scene) -> Markup:
    letters = Markup('softmax(<b class="q">Q</b> · <b class="k">K</b> ÷ {})')
    formula = letters.format(isolated(f"√{scene.run.config.head_width}"))
    return scene.say("ribbon width = {formula}", formula=Markup(f'<bdi dir="ltr">{formula}</bdi>'))
