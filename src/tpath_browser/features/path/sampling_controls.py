"""The temperature and the filter."""

from htpy import Element, Node, button, div, input, label, span

from tpath_browser.app.link import fragment
from tpath_browser.app.readers import written
from tpath_browser.app.state import MAX_TEMPERATURE
from tpath_browser.features.path import LAST_K, LAST_P
from tpath_browser.ui.numbers import isolated
from tpath_browser.ui.scene import Scene

SLIDER_TOP_K = 50  # a link may ask for more


def _choice(name: Node, change: str, *, chosen: bool) -> Element:
    return button(
        type="button",
        role="radio",
        data_set=not chosen and change,
        aria_checked=str(chosen).lower(),
        tabindex=0 if chosen else -1,
    )[name]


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
        div(".kinds", role="radiogroup", aria_label=scene.say("Filter"), data_arrows=2)[
            _choice(isolated("top-k"), fragment(k=scene.state[LAST_K]), chosen=p is None),
            _choice(isolated("top-p"), fragment(p=scene.state[LAST_P]), chosen=p is not None),
        ],
        span(".reading")[reading],
        slider,
    ]
