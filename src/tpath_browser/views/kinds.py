"""The words for each kind of attention head."""

from markupsafe import Markup

from tpath_browser.compute.course_heads import DESIGNED_KINDS, PLAUSIBLE_KINDS
from tpath_browser.views.language import later
from tpath_browser.views.scene import Scene

DOCUMENTED, PLAUSIBLE = "●", "○"
NAMES = {
    "previous": later("Previous token"),
    "broad": later("Broad"),
    "syntax": later("Syntactic dependency"),
    "rare": later("Rare token"),
    "sink": later("Attention sink"),
    "self": later("Self"),
    "decay": later("Distance decay"),
    "split": later("Split-word completion"),
    "induction": later("Induction"),
}
DEFINITIONS = {
    "previous": later("Each token attends to the one just before it."),
    "broad": later("Each token spreads its attention evenly over all that it can see."),
    "syntax": later("A word attends to its partner in the grammar, as an object to its verb."),
    "rare": later("Each token attends to the least common tokens before it."),
    "sink": later("Attention comes to rest on the first token, whatever that token says."),
    "self": later("Each token attends mostly to itself."),
    "decay": later("The further back a token is, the less attention it gets."),
    "split": later("A later piece of a word attends to the piece before it."),
    "induction": later("A repeated token attends to what followed it the first time."),
}


def kind_name(scene: Scene, kind: str) -> Markup:
    return scene.say(NAMES[kind])


def kind_definition(scene: Scene, kind: str) -> Markup:
    return scene.say(DEFINITIONS[kind])


def marked_name(scene: Scene, kind: str) -> Markup:
    """The name after ● if papers document the kind, or after ○ if it is only plausible."""
    mark = PLAUSIBLE if kind in PLAUSIBLE_KINDS else DOCUMENTED
    return Markup("{}\xa0{}").format(mark, kind_name(scene, kind))


def designed_head_name(scene: Scene, head_index: int) -> Markup:
    kind = DESIGNED_KINDS[head_index]
    return marked_name(scene, kind) if kind else scene.say("No clear pattern")
