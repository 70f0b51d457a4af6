"""For each view, one example worth trying. They ask, since another model may answer otherwise."""

from htpy import Element, Node, p, span

from tpath_browser.app.link import fragment
from tpath_browser.model.activations import Address
from tpath_browser.model.edits import NOTHING_OFF, Off
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.controls import view_link
from tpath_browser.ui.widgets.glyphs import glyph

LIST = "List: apple tiger cloud violin spoon river apple tiger cloud violin spoon"
DRINK = "When Mary and John went to the store, John gave a drink to"


def run_in(section: str, text: str, off: Off = NOTHING_OFF) -> dict[str, object]:
    """The keys that run a prompt on the model, and bring the view of the result into sight."""
    return {"source": "model", "text": text, "off": off, "section": section}


def example(scene: Scene, words: Node, **values: object) -> Element:
    return p(".worth-trying")[
        view_link(scene, fragment(**values), "button")[glyph("play"), scene.say("Try an example")],
        span[words],
    ]


def number(scene: Scene) -> Node:
    words = scene.say(
        "Open an attention weight of the first block. A few steps back, you reach the embedding."
    )
    last = len(scene.run.ids) - 1
    return example(scene, words, value=Address("weight", token=last))


def atlas(scene: Scene) -> Node:
    words = scene.say(
        "Give the model a list that repeats itself. A short stripe appears in the induction "
        "heads: each repeated word looks up what followed it the first time."
    )
    return example(scene, words, **run_in("atlas", LIST), kind="induction")


def lens(scene: Scene) -> Node:
    words = scene.say(
        "Mary and John went to the store, and John gave a drink to… In which block does Mary take "
        "the lead?"
    )
    return example(scene, words, **run_in("lens", DRINK))


def votes(scene: Scene) -> Node:
    words = scene.say("In the same story, which heads prefer Mary to John, and which disagree?")
    mary, john = (scene.tokenizer.encode(name)[0] for name in (" Mary", " John"))
    return example(scene, words, **run_in("votes", DRINK), candidate=mary, versus=john)
