"""The path's selections, offered again beside the panels that follow them."""

from htpy import Element, Node, button, div, label, p, span, textarea
from htpy import input as input_

from tpath_browser.app.keys import Key
from tpath_browser.app.link import fragment
from tpath_browser.app.readers import written
from tpath_browser.app.state import MAX_TEMPERATURE, text_problem
from tpath_browser.features.path.sampling_controls import top_filter
from tpath_browser.ui.labels import text_direction
from tpath_browser.ui.numbers import isolated
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.controls import chooser, token_chooser


def selection(scene: Scene, *keys: str) -> Element:
    """A control for each of "token", "block", "head" and "sampling" asked for."""
    controls = {"token": _token, "block": _block, "head": _head, "sampling": _sampling}
    return div(".row.selection")[[controls[key](scene) for key in keys]]


def action(words: Node, **change: object) -> Element:
    return button(".button", type="button", data_set=fragment(**change))[words]


def slider(name: Node, key: str, value: float, most: float, step: float = 1) -> Element:
    bounds = {"min": "0", "max": written(most), "step": written(step), "value": written(value)}
    return label(".slide")[
        span[name],
        input_(bounds, type="range", data_key=key),
        span(".reading", aria_hidden="true")[isolated(written(value))],
    ]


def text_box(name: Node, key: str, text: str, rows: int) -> Element:
    # HTML drops one newline from the start of a textarea.
    box = textarea(
        ".field",
        data_key=key,
        rows=rows,
        dir=text_direction(text, "auto"),
        spellcheck="false",
        translate="no",
    )["\n", text]
    return label(".text-box")[span[name], box]


def text_refusal(scene: Scene, text: str) -> Element | None:
    """Why a box's text cannot be used, if it cannot. The text stays in its box."""
    problem = text_problem(text)
    if problem is None:
        return None
    if problem.cause == "characters":
        words = scene.say(
            "This text is too long: it has {size} characters, and the limit is {limit}.",
            size=f"{problem.size:,}",
            limit=f"{problem.limit:,}",
        )
    else:
        words = scene.say(
            "Character {place} is half of a character ({code}) and has no bytes. Delete it.",
            place=f"{problem.size:,}",
            code=isolated(problem.detail),
        )
    return p(".notice.error", role="alert")[words]


def within(scene: Scene, key: Key[int | None], default: int, most: int) -> tuple[int, Node]:
    """The state's number for a key, and a notice if it had to be brought into range."""
    asked = scene.state[key]
    if asked is None or asked <= most:
        return min(default, most) if asked is None else asked, None
    words = scene.say(
        "{asked} is more than there is here, so the most, {most}, is shown.",
        asked=f"{asked:,}",
        most=f"{most:,}",
    )
    return most, p(".notice", role="alert")[words]


def _token(scene: Scene) -> Node:
    return token_chooser(scene, scene.say("Token"))


def _block(scene: Scene) -> Node:
    return _numbered(scene.say("Block"), "block", scene.run.config.blocks, scene.block_index)


def _head(scene: Scene) -> Node:
    return _numbered(scene.say("Head"), "head", scene.run.config.heads, scene.head_index)


def _numbered(name: Node, key: str, count: int, index: int) -> Node:
    return chooser(name, key, ((n, str(n)) for n in range(1, count + 1)), index + 1)


def _sampling(scene: Scene) -> Node:
    return [
        slider(scene.say("Temperature"), "t", scene.state.t, MAX_TEMPERATURE, 0.05),
        div(".slide")[top_filter(scene)],
    ]
