"""The bar at the foot of the window: the tour, the journey, or the way back to a question."""

from collections.abc import Callable

from htpy import Element, Node, aside, b, button, div, h2, option, p, select, span, style
from markupsafe import Markup

from tpath_browser.app.link import fragment
from tpath_browser.features.quiz import ASKED_IN
from tpath_browser.features.tour import JOURNEY, PLAYING, TOUR
from tpath_browser.ui.panels import or_placeholder
from tpath_browser.ui.provenance import chips
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.glyphs import glyph


def dock(scene: Scene) -> Node:
    if scene.state[JOURNEY]:
        return _journey(scene)
    if scene.state[TOUR]:
        return _tour(scene)
    if asked_in := scene.state[ASKED_IN]:
        return aside(".dock.brief", aria_label=scene.say("Back to the questions"))[
            button(".button.primary", data_set=fragment(section=asked_in), data_focus=".checks h3")[
                scene.say("Back to the questions")
            ],
            _icon("close", scene.say("Close"), data_action="stay-here"),
        ]
    return None


def _tour(scene: Scene) -> Element:
    from tpath_browser.features.tour.tour_steps import STEPS  # the page starts without the tour

    number = min(scene.state[TOUR] or 1, len(STEPS))
    step, config = STEPS[number - 1], scene.run.config
    names = ("blocks", "heads", "width", "head_width", "mlp_width")
    sizes = {name: f"{getattr(config, name):,}" for name in names}
    chooser = select("#tour-step", data_action="tour-step", aria_label=scene.say("Go to a step"))[
        (
            option(value=n, selected=n == number)[f"{n}. ", scene.say(each.title)]
            for n, each in enumerate(STEPS, start=1)
        )
    ]
    if number < len(STEPS):
        onward = {"data-action": "tour-step", "data-value": str(number + 1)}, scene.say("Next")
    else:
        onward = (
            {"data-action": "finish-tour", "data-focus": ".checks h3"},
            scene.say("Test yourself"),
        )
    done = step.task.done(scene)
    return aside(
        ".dock.tour", aria_label=scene.say("Guided tour"), data_step=number, data_spot=step.spot
    )[
        _pointer(step.spot),
        div(".dock-head")[
            h2(tabindex="-1")[scene.say(step.title)],
            span(".dock-count")[
                span(aria_hidden="true")[_count(scene, number, len(STEPS))], chooser
            ],
        ],
        p(".dock-text")[scene.say(step.text, **sizes)],
        div(".dock-task", data_done=done)[
            p[b[scene.say("Try it:")], " ", scene.say(step.request)],
            button(".button.show-me", {} if done else step.task.control(scene), **_disabled(done))[
                "✓ " * done, scene.say("Done") if done else scene.say("Show me")
            ],
            done and _finding(scene, step.finding),
        ],
        div(".dock-buttons")[
            _stepper("previous", scene.say("Back"), "tour-step", number - 1, len(STEPS)),
            button(".button.primary.onward", onward[0])[onward[1], glyph("next")],
            _icon(
                "close",
                scene.say("Leave the tour"),
                data_action="leave-tour",
                data_focus=".start-tour",
            ),
        ],
    ]


def _journey(scene: Scene) -> Element:
    from tpath_browser.features.tour.journey_steps import STOPS

    number = min(scene.state[JOURNEY] or 1, len(STOPS))
    stop, playing = STOPS[number - 1], scene.state[PLAYING]
    name = scene.say("A token’s journey")
    return aside(
        ".dock.journey", data_in_place=True, aria_label=name, data_step=number, data_spot=stop.spot
    )[
        _pointer(stop.spot),
        div(".dock-head")[
            h2(tabindex="-1")[scene.say(stop.title)],
            span(".dock-count")[_count(scene, number, len(STOPS))],
        ],
        _finding(scene, stop.finding),
        div(".dock-buttons")[
            _stepper("previous", scene.say("Back"), "journey-stop", number - 1, len(STOPS)),
            button(".button.primary.play", data_action="play-journey")[
                glyph("pause" if playing else "play"),
                scene.say("Pause") if playing else scene.say("Play"),
            ],
            _stepper("next", scene.say("Next"), "journey-stop", number + 1, len(STOPS)),
            _icon(
                "close",
                scene.say("Leave the journey"),
                data_action="leave-journey",
                data_focus=".start-journey",
            ),
        ],
    ]


def _finding(scene: Scene, finding: Callable[[Scene], Markup]) -> Element:
    def view(scene: Scene) -> Node:
        from tpath_browser.features.tour.readouts import claims

        return p[finding(scene)], chips(scene, *claims(scene, finding))

    return div(".dock-finding")[or_placeholder(scene, view)]


def _pointer(spot: str) -> Element:
    """A rule, rather than a class on the part, so that it outlasts the part's redraws."""
    rule = f"{spot} {{ outline: var(--spot); outline-offset: 4px; border-radius: 10px }}"
    for folded in (".residual-add", ".layer-norm"):  # a phone shows these only when pointed at
        if folded in spot:
            around = f"#path .column:not([data-opened]) > :is(.lanes, .notes):has({folded})"
            rule += f"@container screen (width < 900px) {{ {around} {{ display: block }} }}"
    return style[Markup(f"@media screen {{ {rule} }}")]


def _count(scene: Scene, number: int, total: int) -> Markup:
    return scene.say("Step {number} of {total}", number=number, total=total)


def _disabled(disabled: bool) -> dict[str, str | None]:
    """Unlike `disabled`, this lets the button keep the focus."""
    return {"aria_disabled": "true" if disabled else None}


def _stepper(shape: str, name: str, action: str, to: int, last: int) -> Element:
    usable = 1 <= to <= last
    return _icon(
        shape, name, data_action=usable and action, data_value=str(to), **_disabled(not usable)
    )


def _icon(shape: str, name: str, **attributes: str | bool | None) -> Element:
    return button(f".button.icon.{shape}", aria_label=name, title=name, **attributes)[glyph(shape)]
