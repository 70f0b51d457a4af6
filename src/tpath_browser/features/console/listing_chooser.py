"""Chooses the stage whose Python is shown. build/pages/listings.py makes the listings."""

from htpy import Node, button, div, p

from tpath_browser.app.link import fragment
from tpath_browser.features.path.headings import TITLES
from tpath_browser.ui.scene import Scene

FIRST_STAGE = "attention"


def stages(scene: Scene) -> Node:
    """The style sheet shows the listing whose button is pressed."""
    chosen = scene.state.code or FIRST_STAGE
    return [
        div(".row", role="group", aria_label=scene.say("Show the Python of"))[
            [
                button(
                    ".button",
                    data_code=stage,
                    data_set=fragment(code=stage),
                    aria_pressed=str(stage == chosen).lower(),
                )[scene.say(name)]
                for stage, name in TITLES.items()
            ]
        ],
        scene.on_course
        and p(".notice")[
            scene.say(
                "The course example has no weights or tokenizer of its own, so it runs only the "
                "functions that need neither."
            )
        ],
    ]
