"""The controls around the prompt."""

from htpy import Element, Node, button, div, input, label, option, select, span

from tpath_browser.app.link import fragment, written
from tpath_browser.app.state import DEFAULT_TOP_P, MAX_TEMPERATURE, State
from tpath_browser.ui.numbers import isolated
from tpath_browser.ui.placeholders import download
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.glyphs import glyph

SLIDER_TOP_K = 50  # a link may ask for more
EXAMPLE_LETTERS = 60


def _choice(name: Node, change: str, *, chosen: bool) -> Element:
    return button(type="button", data_set=not chosen and change, aria_pressed=str(chosen).lower())[
        name
    ]


def source(scene: Scene) -> Node:
    on_course, first = scene.state.source == "course", scene.edition.models[0]
    choices = [_choice(scene.say("Course example"), fragment(source="course"), chosen=on_course)]
    for card in scene.edition.models:
        # Going from one model to another keeps the student's text.
        model = None if card is first else card.key
        change = fragment(source="model", model=model, text=scene.state.text)
        chosen = not on_course and card is scene.card
        choices.append(_choice(isolated(card.name), change, chosen=chosen))
    return div(".segmented", role="group", aria_label=scene.say("Source of the numbers"))[choices]


def examples(scene: Scene) -> Node:
    return select(data_choose=True, aria_label=scene.say("Examples"))[
        option(value="", selected=True, hidden=True)[scene.say("Examples")],
        [
            option(value=fragment(text=example.text), dir="auto")[_shortened(example.text)]
            for example in scene.card.examples
        ],
    ]


def _shortened(text: str) -> str:
    return text if len(text) <= EXAMPLE_LETTERS else text[:EXAMPLE_LETTERS] + "…"


def temperature(scene: Scene) -> Node:
    value = written(scene.state.t)
    return [
        label(for_="temperature")[scene.say("Temperature")],
        span(".reading")[isolated(value)],
        input(
            "#temperature",
            type="range",
            min=0,
            max=MAX_TEMPERATURE,
            step="0.05",
            value=value,
            data_key="t",
        ),
    ]


def top_filter(scene: Scene) -> Node:
    k, p = scene.state.k, scene.state.p
    if p is None:
        reading = isolated(f"{k:,}") if k else scene.say("all")
        slider = input(
            type="range", min=0, max=max(SLIDER_TOP_K, k), value=k, data_key="k", aria_label="top-k"
        )
    else:
        reading = isolated(written(p))
        slider = input(
            type="range",
            min=0,
            max=1,
            step="0.01",
            value=written(p),
            data_key="p",
            aria_label="top-p",
        )
    return [
        div(".kinds", role="group", aria_label=scene.say("Filter"))[
            _choice(isolated("top-k"), fragment(k=State.k), chosen=p is None),
            _choice(isolated("top-p"), fragment(p=DEFAULT_TOP_P), chosen=p is not None),
        ],
        span(".reading")[reading],
        slider,
    ]


def added(scene: Scene) -> Node:
    """The tokens drawn so far. Those that have not been run are marked."""
    if not scene.state.added:
        return None
    labels, waiting = scene.added_labels, len(scene.pending)
    return [
        span(".muted")[scene.say("Drawn:")],
        span(".drawn", dir="rtl" if labels[0].rtl else "ltr")[
            [
                span(class_={"waiting": index >= len(labels) - waiting})[piece]
                for index, piece in enumerate(labels)
            ]
        ],
        button(".button", type="button", data_action="undo")[glyph("undo"), scene.say("Undo")],
    ]


def live_model(scene: Scene) -> Node:
    if scene.state.source == "course" or not scene.card.shards:
        return None
    if scene.state.live == "ready":
        return span(".ready")["✓ ", scene.say("{model} is loaded", model=isolated(scene.card.name))]
    return download(scene, ".button")
