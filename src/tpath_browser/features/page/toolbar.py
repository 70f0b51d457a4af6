"""The controls around the prompt."""

from htpy import Element, Node, a, b, button, optgroup, option, p, select, span

from tpath_browser.app.link import fragment
from tpath_browser.app.prompt import prompt_text
from tpath_browser.app.state import text_problem
from tpath_browser.features.page import WRITING
from tpath_browser.sources.example.course import CourseExample
from tpath_browser.sources.manifest import ModelCard
from tpath_browser.ui.labels import running_text, text_direction
from tpath_browser.ui.placeholders import download
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.controls import view_href
from tpath_browser.ui.widgets.glyphs import glyph

EXAMPLE_LETTERS = 60
LEADING_LETTERS = 60  # of the prompt, before what was added


def source(scene: Scene) -> Node:
    return button(
        ".button.source-name",
        type="button",
        popovertarget="sources",
        title=scene.say("Source of the numbers"),
    )[span[scene.name(scene.source.name)], glyph("down")]


def sources(scene: Scene) -> Node:
    def choice(name: str, about: Node, **data: str | None) -> Element:
        attributes = {f"data-{key}": value for key, value in data.items()}
        chosen = name == scene.source.name
        action = "dismiss" if chosen else "choose-source"
        return button(
            attributes, type="button", data_action=action, aria_pressed=str(chosen).lower()
        )[b[scene.name(name)], span[about]]

    edition = scene.edition
    course = scene.say("One fixed sentence. Its numbers are invented to be clear, and marked *.")
    return [
        [
            choice(card.name, _about(scene, card), source="model", model=edition.link_key(card))
            for card in edition.models
        ],
        choice(CourseExample.name, course, source="course"),
    ]


def _about(scene: Scene, card: ModelCard) -> Node:
    known = {
        "Small Arabic": scene.say("Knows Arabic grammar, and few facts."),
        "GPT-2": scene.say("Knows English well, and hardly any Arabic."),
    }
    if card.in_page:
        cost = scene.say("It runs any text at once.")
    elif card.shards:
        size = max(1, round(card.download_size / 1e6))
        cost = scene.say(
            "Its examples open at once; other texts need one download of {size} MB.", size=size
        )
    else:
        cost = scene.say("This copy has only its recorded examples.")
    return [known.get(card.name, scene.say("A real model, chosen for this course.")), " ", cost]


def write_on(scene: Scene) -> Node:
    words = scene.say("Stop") if scene.state[WRITING] else scene.say("Write on")
    return button(".button", type="button", data_action="write-on")[words]


def examples(scene: Scene) -> Node:
    def options(*texts: str) -> Node:
        return [option(value=fragment(text=text), dir="auto")[_shortened(text)] for text in texts]

    state = scene.state
    own = "" if text_problem(state.own_text) else state.own_text
    set_aside = own not in ("", prompt_text(state, scene.model)) and state.draft is None
    words = scene.say("Back to your text")
    back = button(
        ".button.icon", type="button", data_set=fragment(text=own), title=words, aria_label=words
    )
    menu = select(data_choose=True, aria_label=scene.say("Examples"))[
        option(value="", selected=True, hidden=True)[scene.say("Examples")],
        options(*scene.model.card.examples),
        bool(own) and optgroup(label=scene.say("Your text"))[options(own)],
    ]
    return [set_aside and back[glyph("undo")], menu]


def _shortened(text: str) -> str:
    return text if len(text) <= EXAMPLE_LETTERS else text[:EXAMPLE_LETTERS] + "…"


def generated(scene: Scene) -> Node:
    """The prompt and what the model has added, as running text."""
    if not (added := len(scene.state.added)):
        return None
    pieces = [*map(scene.run.piece, scene.run.ids + scene.pending)]
    texts, first = running_text(pieces), len(pieces) - added

    def token(at: int) -> Element:
        """It leads to the guesses that it was drawn from, which follow the token before it."""
        marks = {"waiting": at >= len(scene.run.ids), "chosen": at == scene.state.token}
        change = fragment(token=at, section="path")
        return a(class_=marks, href=view_href(scene, change), data_set=change)[texts[at]]

    prompt = "".join(texts[:first]).lstrip()
    if len(prompt) > LEADING_LETTERS:
        prompt = "… " + prompt[-LEADING_LETTERS:].split(" ", 1)[-1]
    return [
        button(".button", type="button", data_action="undo")[glyph("undo"), scene.say("Undo")],
        p(dir=text_direction("".join(texts)), translate="no")[
            span[
                span(".muted")[prompt],
                [token(at) for at in range(first, len(pieces)) if texts[at]],
            ]
        ],
    ]


def live_model(scene: Scene) -> Node:
    if not (scene.source.has_weights and scene.model.card.shards):
        return None
    if scene.state.live == "ready":
        return span(".ready")["✓ ", scene.say("{model} is loaded", model=scene.model_name)]
    return download(scene, ".button")
