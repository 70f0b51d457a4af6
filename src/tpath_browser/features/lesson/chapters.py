"""What stands around the lesson's text: the contents, and each chapter's map and ending."""

from collections.abc import Mapping
from typing import NamedTuple

from htpy import (
    Element,
    Node,
    article,
    button,
    details,
    div,
    h2,
    li,
    nav,
    ol,
    p,
    section,
    span,
    summary,
    ul,
)
from markupsafe import Markup

from tpath_browser.app.link import fragment
from tpath_browser.features.lesson import CHAPTERS, Chapter
from tpath_browser.features.path.headings import TITLES
from tpath_browser.features.quiz import PROGRESS
from tpath_browser.features.quiz.answers import read_answers
from tpath_browser.features.quiz.view import checks
from tpath_browser.ui.panels import slot
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.controls import screen_link, view_link
from tpath_browser.ui.widgets.glyphs import glyph


class Text(NamedTuple):
    """A section as the build has written it."""

    body: Markup
    notes: Markup
    outline: list[tuple[str, Markup]]  # each subheading's `data-heading` and words


def lesson(scene: Scene, texts: Mapping[str, Text], reference: Mapping[str, Node]) -> Element:
    screens = [*(chapter.sections[0] for chapter in CHAPTERS), *reference]
    return div(".with-contents", data_screen=" ".join(screens))[
        _contents(scene, texts),
        [_chapter(scene, number, texts) for number in range(len(CHAPTERS))],
        [
            section(".part.lesson", data_section=name, data_screen=name)[body]
            for name, body in reference.items()
        ],
    ]


def number_or_tick(scene: Scene, number: str) -> Node:
    asked, answers = CHAPTERS[int(number) - 1].checks, read_answers(scene.state[PROGRESS])
    if asked and answers.keys() >= set(asked):
        return span(".done", role="img", aria_label=scene.say("Done"))["✓"]
    return number


def _contents(scene: Scene, texts: Mapping[str, Text]) -> Element:
    def entry(number: int, chapter: Chapter) -> Element:
        outline = [heading for name in chapter.sections for heading in texts[name].outline]
        outline += [(f"{chapter.sections[0]}-checks", scene.say("Check yourself"))] * bool(
            chapter.checks
        )
        return li[
            screen_link(scene, chapter.sections[0])[
                slot(number_or_tick, "number", str(number), drawn=scene),
                span[scene.say(chapter.title)],
            ],
            div(".outline", data_screen=chapter.sections[0])[
                [
                    button(type="button", data_call="place.to_heading", data_to=name)[words]
                    for name, words in outline
                ]
            ],
        ]

    reference = {"glossary": scene.say("Glossary"), "sources": scene.say("Sources")}
    return nav(".contents", aria_label=scene.say("Sections of the lesson"))[
        ul[
            [entry(*each) for each in enumerate(CHAPTERS, start=1)],
            [
                li(".reference")[screen_link(scene, name)[words]]
                for name, words in reference.items()
            ],
        ]
    ]


def _chapter(scene: Scene, index: int, texts: Mapping[str, Text]) -> Element:
    chapter = CHAPTERS[index]
    notes = [texts[name].notes for name in chapter.sections if texts[name].notes]
    if following := CHAPTERS[index + 1 : index + 2]:
        onward = (
            following[0].sections[0],
            scene.say("Next: {title}", title=scene.say(following[0].title)),
        )
    else:
        onward = "inside", scene.say("Next: {title}", title=scene.say("Lab"))
    return article(".part.chapter", data_screen=chapter.sections[0])[
        ol(".map", aria_label=scene.say("Where this is on the path"))[
            [
                li(class_={"here": stage in chapter.stages})[span[scene.say(title)]]
                for stage, title in TITLES.items()
            ]
        ],
        [section(".lesson", data_section=name)[texts[name].body] for name in chapter.sections],
        bool(chapter.checks)
        and div(".chapter-checks")[
            h2(data_heading=f"{chapter.sections[0]}-checks")[scene.say("Check yourself")],
            slot(checks, "card checks", *chapter.checks),
        ],
        p(".next-chapter")[
            view_link(scene, fragment(section=onward[0]), "button primary")[
                onward[1], glyph("next")
            ]
        ],
        bool(notes)
        and details(".source-notes")[
            summary[scene.say("Notes on the sources")], div(".lesson")[notes]
        ],
    ]
