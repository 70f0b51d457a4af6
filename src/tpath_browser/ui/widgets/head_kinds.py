"""The words for each kind of attention head."""

from markupsafe import Markup

from tpath_browser.sources.example.heads import PLAUSIBLE_KINDS
from tpath_browser.sources.source import Design
from tpath_browser.ui.language import translatable
from tpath_browser.ui.scene import Scene

DOCUMENTED, PLAUSIBLE = "●", "○"
NAMES = {
    "previous": translatable("Previous token"),
    "broad": translatable("Broad"),
    "syntax": translatable("Syntactic dependency"),
    "rare": translatable("Rare token"),
    "sink": translatable("Attention sink"),
    "self": translatable("Self"),
    "decay": translatable("Distance decay"),
    "split": translatable("Split-word completion"),
    "induction": translatable("Induction"),
}
DEFINITIONS = {
    "previous": translatable("Each token attends to the one just before it."),
    "broad": translatable("Each token spreads its attention evenly over all that it can see."),
    "syntax": translatable(
        "A word attends to its partner in the grammar, as an object to its verb."
    ),
    "rare": translatable("Each token attends to the least common tokens before it."),
    "sink": translatable("Attention comes to rest on the first token, whatever that token says."),
    "self": translatable("Each token attends mostly to itself."),
    "decay": translatable("The further back a token is, the less attention it gets."),
    "split": translatable("A later piece of a word attends to the piece before it."),
    "induction": translatable("A repeated token attends to what followed it the first time."),
}


def kind_name(scene: Scene, kind: str) -> Markup:
    return scene.say(NAMES[kind])


def kind_definition(scene: Scene, kind: str) -> Markup:
    return scene.say(DEFINITIONS[kind])


def marked_name(scene: Scene, kind: str) -> Markup:
    """The name after ● if papers document the kind, or after ○ if it is only plausible."""
    mark = PLAUSIBLE if kind in PLAUSIBLE_KINDS else DOCUMENTED
    return Markup("{}\xa0{}").format(mark, kind_name(scene, kind))


def designed_head_name(scene: Scene, design: Design, head_index: int) -> Markup:
    kind = design.kinds[head_index]
    return marked_name(scene, kind) if kind else scene.say("No clear pattern")
