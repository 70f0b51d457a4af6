"""The lab's screens: its questions, then a tool at a time."""

from importlib import import_module

from htpy import Element, Node, b, div, h2, li, nav, p, section, span, ul

from tpath_browser.app.link import fragment
from tpath_browser.features.lab import LAB_SCREENS, TOOLS
from tpath_browser.features.lab.tool import Tool
from tpath_browser.ui.language import translatable
from tpath_browser.ui.panels import slot
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.controls import screen_link, view_link


def lab(scene: Scene, python: Node) -> Element:
    tools: dict[str, Tool] = {
        name: import_module(f"{__package__}.{name}.view").TOOL for name in TOOLS
    }
    titles = {name: (tool.title, tool.question) for name, tool in tools.items()}
    titles["python"] = (translatable("Python"), translatable("Which code computed all this?"))
    contents = [
        li[screen_link(scene, name)[scene.say(title)]] for name, (title, _) in titles.items()
    ]
    questions = [
        view_link(scene, fragment(section=name))[b[scene.say(question)], span[scene.say(title)]]
        for name, (title, question) in titles.items()
    ]
    name = scene.say("Lab")
    return div(
        ".with-contents.lab",
        data_section="inside",
        data_screen=" ".join(LAB_SCREENS),
        aria_label=name,
        role="region",
    )[
        nav(".contents", aria_label=scene.say("The lab’s tools"))[ul[contents]],
        div(".part.inside", data_screen="inside")[
            h2[scene.say("Inside the model")],
            p[
                scene.say(
                    "Researchers put these questions to a model. Here you can put them to the "
                    "prompt at the top of the page."
                )
            ],
            div(".questions")[questions],
        ],
        [
            section(".part.inside", data_section=name, data_screen=name)[
                h2[scene.say(tool.question)],
                p[scene.say(tool.introduction)],
                slot(tool.example, drawn=scene),
                [slot(panel, "card") for panel in tool.panels],
            ]
            for name, tool in tools.items()
        ],
        python,
    ]
