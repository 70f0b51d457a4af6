"""The controls around the prompt."""

from htpy import Element, Node, button, div, input, label, optgroup, option, select, span

from tpath_browser.app.link import fragment
from tpath_browser.app.readers import written
from tpath_browser.app.state import DEFAULT_TOP_P, MAX_TEMPERATURE, State, text_problem
from tpath_browser.sources.example.course import CourseExample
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
    def choice(name: str, chosen: bool, **data: str | None) -> Element:
        attributes = {f"data-{key}": value for key, value in data.items()}
        action = not chosen and "choose-source"
        return button(
            attributes, type="button", data_action=action, aria_pressed=str(chosen).lower()
        )[scene.name(name)]

    edition, shown = scene.edition, scene.source.name
    choices = [
        choice(card.name, card.name == shown, source="model", model=edition.link_key(card))
        for card in edition.models
    ]
    choices.append(choice(CourseExample.name, CourseExample.name == shown, source="course"))
    return div(".segmented", role="group", aria_label=scene.say("Source of the numbers"))[choices]


def examples(scene: Scene) -> Node:
    def options(*texts: str) -> Node:
        return [option(value=fragment(text=text), dir="auto")[_shortened(text)] for text in texts]

    own = scene.state.own_text
    return select(data_choose=True, aria_label=scene.say("Examples"))[
        option(value="", selected=True, hidden=True)[scene.say("Examples")],
        options(*scene.model.card.examples),
        bool(own and not text_problem(own))
        and optgroup(label=scene.say("Your text"))[options(own)],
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
            _choice(isolated("top-k"), fragment(k=State.k.default), chosen=p is None),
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
    if not (scene.source.has_weights and scene.model.card.shards):
        return None
    if scene.state.live == "ready":
        return span(".ready")["✓ ", scene.say("{model} is loaded", model=scene.model_name)]
    return download(scene, ".button")
