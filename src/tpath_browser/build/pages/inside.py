"""The static page's inside views, its Python part, and the explanation's drawer."""

from collections.abc import Callable

from htpy import Element, Node, div, h2, h3, nav, p, section
from markupsafe import Markup

from tpath_browser.app.link import fragment
from tpath_browser.build.pages.listings import listings
from tpath_browser.features.console import listing_chooser
from tpath_browser.features.console.view import frame, given
from tpath_browser.features.lab.number.drawer import drawer
from tpath_browser.ui.panels import find_view, slot
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.controls import view_link


def inside(scene: Scene, _scene_for: Callable[[str], Scene]) -> Node:
    return [_views(scene), _python(scene), drawer(scene)]


def _views(scene: Scene) -> Element:
    # For each view: its question, its introduction, its example and its panels.
    views: dict[str, tuple[Markup, Markup, str, list[str]]] = {
        "number": (
            scene.say("Where did this number come from?"),
            scene.say(
                "Nothing in the model is more than arithmetic. Select any underlined number or "
                "any cell of a vector or matrix, here or in an opened stage, to see its formula "
                "with the real operands. Each operand can be followed back in turn, down to the "
                "embedding."
            ),
            "examples.number",
            ["number.entry_points.numbers"],
        ),
        "atlas": (
            scene.say("What does each head look at?"),
            scene.say(
                "The head atlas shows every head’s attention on the present prompt. Nobody told "
                "the heads what to do, yet some settle into habits that can be measured. Choose a "
                "kind to rank them by, and select a head to open it in the path."
            ),
            "examples.atlas",
            ["atlas.view.heads", "atlas.depth.plots"],
        ),
        "lens": (
            scene.say("When does the model make up its mind?"),
            scene.say(
                "The stream has the same shape after every block, so we can stop early and read a "
                "guess from it. This is the logit lens: the guess, block by block."
            ),
            "examples.lens",
            ["lens.view.guesses"],
        ),
        "votes": (
            scene.say("Who voted for this token?"),
            scene.say(
                "The final stream is a sum: the embedding, plus what every head and every MLP "
                "added. So a logit splits into one vote from each of them, and one more for the "
                "biases."
            ),
            "examples.votes",
            ["votes.view.ballot"],
        ),
        "switches": (
            scene.say("What breaks if you switch it off?"),
            scene.say(
                "A pattern only suggests what a part is for. To test the idea, take the part away "
                "and run the model again. The change holds for the whole page, and is kept in the "
                "link."
            ),
            "switches.view.experiments",
            ["switches.view.board"],
        ),
    }
    return section(".part.inside", data_section="inside")[
        h2[scene.say("Inside the model")],
        p[
            scene.say(
                "Researchers put these five questions to a model. Here you can put them to the "
                "prompt at the top of the page."
            )
        ],
        nav(".inside-contents", aria_label=scene.say("Inside the model"))[
            [
                view_link(scene, fragment(section=name), "button")[question]
                for name, (question, *_) in views.items()
            ]
        ],
        [
            section(data_section=name)[
                h3[question],
                p[introduction],
                slot(find_view(f"lab.{example}"), drawn=scene),
                [slot(find_view(f"lab.{panel}"), "card") for panel in panels],
            ]
            for name, (question, introduction, example, panels) in views.items()
        ],
    ]


def _python(scene: Scene) -> Element:
    return section(".part.inside", data_section="python")[
        h2[scene.say("The Python itself")],
        h3[scene.say("Which code computed all this?")],
        p[
            scene.say(
                "These are the functions that run in your browser, copied from the page’s own "
                "files. Start with self-attention, and find the line that stops a token from "
                "looking ahead."
            )
        ],
        div(".card.listings")[slot(listing_chooser.stages, drawn=scene), listings()],
        h3[scene.say("Can you work it out yourself?")],
        p[
            scene.say(
                "The console runs your own Python on the numbers that you see above. It runs on "
                "your device, apart from the page, so a mistake or an endless loop does no harm."
            )
        ],
        slot(given),
        frame(scene),
    ]
