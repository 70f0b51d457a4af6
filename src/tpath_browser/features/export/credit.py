"""The line under a saved figure, which says what it is a picture of."""

from htpy import Element, Node, bdi, p, span

from tpath_browser.app.readers import written
from tpath_browser.features.lesson import ARABIC, CORPUS, ENGLISH, SPLIT
from tpath_browser.ui.dependency_tracking import Drawing
from tpath_browser.ui.numbers import isolated
from tpath_browser.ui.scene import Scene

SHOWN_CHARACTERS = 90
OWN_TEXTS = (SPLIT, CORPUS, ARABIC, ENGLISH)  # with one of these, a panel is not about the prompt


def credit(scene: Scene, panel: str | None) -> Element:
    """It names only what the panel depends on. "path" is the path, and None a fixed figure."""
    read = {"ids", "token", "block", "head"} if panel == "path" else _keys_read(scene, panel)
    own_text = any(key.name in read and scene.state[key] is not None for key in OWN_TEXTS)
    about_prompt = bool(read & {"ids", "trace"}) and not own_text
    position = scene.position
    facts = {
        "token": scene.say("Token {n}: {token}", n=position + 1, token=scene.labels[position]),
        "block": scene.say("Block {n}", n=scene.block_index + 1),
        "head": scene.say("Head {n}", n=scene.head_index + 1),
        "t": [scene.say("Temperature"), " ", isolated(written(scene.state.t))],
        "k": _filter(scene),
    }
    return p(".figure-credit")[
        about_prompt and _prompt(scene),
        [span[words] for key, words in facts.items() if key in read],
        span(".maker")[scene.say("Transformer Path")],
    ]


def _filter(scene: Scene) -> Node:
    if scene.state.p is not None:
        return isolated(f"top-p {written(scene.state.p)}")
    if scene.state.k:
        return isolated(f"top-k {scene.state.k:,}")
    return [isolated("top-k"), " ", scene.say("all")]


def _prompt(scene: Scene) -> list[Element]:
    source = scene.name(scene.source.name)
    text = b"".join(scene.pieces).decode(errors="ignore")  # an added token may be half a letter
    shown = text[:SHOWN_CHARACTERS] + "…" * (len(text) > SHOWN_CHARACTERS)
    return [span(".source")[source], span[bdi[shown]]]


def _keys_read(scene: Scene, panel: str | None) -> set[str]:
    return Drawing(scene, panel).names_read if panel else set()
