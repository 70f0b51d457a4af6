"""What stands in for numbers that cannot be shown yet."""

from htpy import Element, Node, button, div, p, progress, span

from tpath_browser.app.link import fragment
from tpath_browser.app.prompt import prompt_text
from tpath_browser.ui.numbers import isolated
from tpath_browser.ui.scene import Scene


def working(scene: Scene) -> Element:
    return p(".working")[scene.say("Working it out…")]


def undrawable(scene: Scene) -> Element:
    words = scene.say("This panel could not be drawn. Reloading the page brings back this view.")
    return p(".notice.error", role="alert")[words]


def model_offer(scene: Scene, reason: str | None = None) -> Element:
    """Why the real model is needed, and the way to it from wherever the student is."""
    if not scene.source.has_weights:
        same_text = fragment(text=prompt_text(scene.state, scene.model))
        return div(".offer")[
            p[reason or scene.say("The course example has no real weights to work this out from.")],
            button(".button.primary", data_set=same_text)[
                scene.say("Switch to {model}", model=scene.model_name)
            ],
        ]
    if scene.model.card.in_page:
        return working(scene) if scene.state.live != "absent" else _not_arrived(scene)
    return div(".offer")[
        p[reason or scene.say("This needs the model itself to be loaded.")],
        download(scene),
        not scene.source.has_values
        and button(".button", data_set=fragment(text=None))[scene.say("Use the example instead")],
    ]


def _not_arrived(scene: Scene) -> Element:
    return div(".offer")[
        p[scene.say("This needs the model itself to be loaded.")],
        button(".button", data_action="load-model")[scene.say("Try again")],
    ]


def download(scene: Scene, style: str = ".button.primary") -> Node:
    model = scene.model_name
    if not scene.model.card.shards:
        return p[
            scene.say("This light copy holds only the recorded examples of {model}.", model=model)
        ]
    if scene.state.live == "loading":
        return span(".loading")[
            progress(max=100, value=scene.state.loaded, aria_label=scene.say("Loading the model")),
            isolated(f"{scene.state.loaded}%"),
            button(".button", data_action="cancel-model")[scene.say("Cancel")],
        ]
    size = max(1, round(scene.model.card.download_size / 1e6))
    return button(style, data_action="load-model")[
        scene.say("Load {model} (already on this device)", model=model)
        if scene.model.card.key in scene.state.downloaded
        else scene.say("Load {model} ({size} MB)", model=model, size=size)
    ]
