"""The lab's place in the page."""

from importlib import import_module

from htpy import Element, h2, h3, nav, p, section

from tpath_browser.app.link import fragment
from tpath_browser.features.lab import TOOLS
from tpath_browser.features.lab.tool import Tool
from tpath_browser.ui.panels import slot
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.controls import view_link


def lab(scene: Scene) -> Element:
    tools: dict[str, Tool] = {
        name: import_module(f"{__package__}.{name}.view").TOOL for name in TOOLS
    }
    return section(".part.inside", data_section="inside")[
        h2[scene.say("Inside the model")],
        p[
            scene.say(
                "Researchers put these questions to a model. Here you can put them to the prompt "
                "at the top of the page."
            )
        ],
        nav(".inside-contents", aria_label=scene.say("Inside the model"))[
            [
                view_link(scene, fragment(section=name), "button")[scene.say(tool.question)]
                for name, tool in tools.items()
            ]
        ],
        [
            section(data_section=name)[
                h3[scene.say(tool.question)],
                p[scene.say(tool.introduction)],
                slot(tool.example, drawn=scene),
                [slot(panel, "card") for panel in tool.panels],
            ]
            for name, tool in tools.items()
        ],
    ]
