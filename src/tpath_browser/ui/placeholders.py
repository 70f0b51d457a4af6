"""What stands in for numbers that cannot be shown yet."""

from htpy import Element, Node, button, div, p, progress, span

from tpath_browser.app.link import fragment
from tpath_browser.ui.numbers import isolated
from tpath_browser.ui.scene import Scene


def working(scene: Scene) -> Element:
    return p(".working")[scene.say("Working it out…")]


def undrawable(scene: Scene) -> Element:
    words = scene.say("This panel could not be drawn. Reloading the page brings back this view.")
    return p(".notice.error", role="alert")[words]


def model_offer(scene: Scene, reason: str | None = None) -> Element:
    """Why the real model is needed, and the way to it from wherever the student is."""
    model = isolated(scene.card.name)
    if scene.on_course:
        reason = reason or scene.say(
            "The course example has no real weights to work this out from."
        )
        way: Node = button(".button.primary", data_set=fragment(source="model"))[
            scene.say("Switch to {model}", model=model)
        ]
    else:
        reason = reason or scene.say("This needs the model’s weights.")
        way = download(scene)
    return div(".offer")[p[reason], way]


def download(scene: Scene, style: str = ".button.primary") -> Node:
    model = isolated(scene.card.name)
    if not scene.card.shards:
        return p[scene.say("This light copy holds only the recorded examples.")]
    if scene.state.live == "loading":
        return span(".loading")[
            progress(max=100, value=scene.state.loaded, aria_label=scene.say("Loading the model")),
            isolated(f"{scene.state.loaded}%"),
            button(".button", data_action="cancel-model")[scene.say("Cancel")],
        ]
    size = max(1, round(scene.card.download_size / 1e6))
    return button(style, data_action="load-model")[
        scene.say("Load {model} ({size} MB)", model=model, size=size)
    ]
