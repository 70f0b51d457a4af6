"""The place in the page of the listings and the console."""

from htpy import Element, Node, button, div, h2, h3, p, section

from tpath_browser.app.link import fragment
from tpath_browser.features.console import CODE
from tpath_browser.features.console.view import console, given
from tpath_browser.features.path.headings import TITLES
from tpath_browser.ui.panels import slot
from tpath_browser.ui.scene import Scene


def python(scene: Scene, listings: Node) -> Element:
    return section(".part.inside", data_section="python", data_screen="python")[
        h2[scene.say("Which code computed all this?")],
        p[
            scene.say(
                "These are the functions that run in your browser, copied from the page’s own "
                "files. Start with self-attention, and find the line that stops a token from "
                "looking ahead."
            )
        ],
        div(".card.listings")[slot(listing_chooser, drawn=scene), listings],
        h3[scene.say("Can you work it out yourself?")],
        p[
            scene.say(
                "The console runs your own Python on the numbers that you see above. It runs on "
                "your device, apart from the page, so a mistake or an endless loop does no harm."
            )
        ],
        slot(given),
        console(scene),
    ]


def listing_chooser(scene: Scene) -> Node:
    """The style sheet shows the listing whose button is pressed."""
    chosen = scene.state[CODE]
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
        not scene.source.has_weights
        and p(".notice")[
            scene.say(
                "The course example has no weights or tokenizer of its own, so it runs only the "
                "functions that need neither."
            )
        ],
    ]
