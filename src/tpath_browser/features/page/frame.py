"""The page's fixed frame in one language. The build draws it; Python redraws only its panels."""

from functools import partial

from htpy import (
    Element,
    Node,
    a,
    b,
    button,
    dialog,
    div,
    footer,
    h1,
    header,
    main,
    nav,
    p,
    section,
    span,
    style,
    template,
    textarea,
)
from markupsafe import Markup

from tpath_browser.app.link import fragment
from tpath_browser.app.prompt import prompt_text
from tpath_browser.features.embed.view import embed_bar
from tpath_browser.features.lab import LAB_SCREENS
from tpath_browser.features.lesson import CHAPTERS
from tpath_browser.features.page import notices, toolbar
from tpath_browser.features.path.attributes import traced_lane
from tpath_browser.features.path.diagram import diagram
from tpath_browser.features.registry import SCREEN_OF
from tpath_browser.features.tour.view import dock
from tpath_browser.ui.labels import text_direction
from tpath_browser.ui.language import Language, translatable
from tpath_browser.ui.panels import slot
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.controls import screen_link, view_link
from tpath_browser.ui.widgets.dialogs import save_button
from tpath_browser.ui.widgets.glyphs import glyph

LESSON_SCREENS = (*(chapter.sections[0] for chapter in CHAPTERS), "glossary", "sources")
NAVIGATION = (  # each link's words, and the screens that it stands for
    (translatable("The path"), ("path",)),
    (translatable("Lessons"), LESSON_SCREENS),
    (translatable("Lab"), LAB_SCREENS),
    (translatable("Self-checks"), ("check",)),
)
OTHER_LANGUAGE = {"ar": ("en", "English"), "en": ("ar", "العربية")}
PAPER = "https://arxiv.org/abs/2408.04619"


def title(language: Language, titles: dict[str, str]) -> str:
    return titles.get(language.code) or language.say("Transformer Path").unescape()


def page(scene: Scene, screens: Node, lettering: str) -> Node:
    """`lettering` is the path of what saving a figure needs."""
    return [
        header(".bar")[
            _masthead(scene),
            _toolbar(scene),
            slot(toolbar.generated, "generated"),
            slot(notices.problems, "problems"),
        ],
        main[
            slot(notices.needs, "needs"),
            slot(notices.other_script, "needs"),
            slot(notices.other_spelling, "needs"),
            _first_screen(scene),
            screens,
            embed_bar(scene),
            slot(dock, "dock-slot"),
            template("#card-tools")[div(".card-tools")[save_button(scene)]],
            div("#traveller", hidden=True),
            dialog("#dialog", aria_labelledby="dialog-title", data_lettering=lettering),
            div("#cell-cursor", hidden=True),
            div("#cell-reading", role="status"),
            div("#announcer.screen-reader", role="status"),
        ],
        _footer(scene),
        style[_screen_rules()],
    ]


def _masthead(scene: Scene) -> Element:
    (other, other_name), theme = OTHER_LANGUAGE[scene.language.code], scene.say("Dark theme")
    links = [screen_link(scene, *screens)[scene.say(words)] for words, screens in NAVIGATION]
    quiet = partial(button, type="button")
    return div(".masthead")[
        h1[title(scene.language, scene.edition.titles)],
        div("#menu", popover=True)[
            nav(aria_label=scene.say("Parts of the page"))[links],
            span(".starting", role="status")[scene.say("Starting…")],
            slot(toolbar.live_model, "live-model", drawn=scene),
            quiet(".start-tour", data_action="start-tour", data_focus=".dock .onward")[
                scene.say("Take the tour")
            ],
            quiet(".theme", data_call="tools.theme.switch", title=theme)[
                glyph("theme"), span[theme]
            ],
            quiet(data_action="language", data_lang=other, value=other, lang=other)[other_name],
        ],
        quiet(data_action="share")[scene.say("Share")],
        quiet(".menu-button", popovertarget="menu")[scene.say("Menu")],
    ]


def _toolbar(scene: Scene) -> Element:
    text = prompt_text(scene.state, scene.model)
    prompt = textarea(
        "#prompt",
        rows=1,
        dir=text_direction(text),
        translate="no",
        spellcheck="false",
        autocomplete="off",
        autocapitalize="off",
        enterkeyhint="go",
        aria_label=scene.say("Your text. Press Enter to run it."),
    )
    return div(".toolbar")[
        slot(toolbar.source, "source", drawn=scene),
        div("#sources", popover=True)[slot(toolbar.sources, drawn=scene)],
        div(".prompt")[
            prompt["\n", text],  # HTML drops the first newline
            button(".button.run", type="button", data_action="run")[scene.say("Run")],
            slot(toolbar.examples, "examples", drawn=scene),
        ],
        button(".button.primary", type="button", data_action="generate")[
            scene.say("Add next token")
        ],
        slot(toolbar.write_on, "write-on", drawn=scene),
    ]


def _first_screen(scene: Scene) -> Element:
    tools = [
        button(
            ".button.start-journey",
            type="button",
            data_action="start-journey",
            data_focus=".dock .play",
        )[glyph("play"), span[scene.say("Follow this token")]],
        save_button(scene),
    ]
    lane = f'data-lane="{traced_lane(scene)}"'
    onward = view_link(scene, fragment(section=LESSON_SCREENS[0]), "first-lesson")[
        scene.say("Start chapter 1"), glyph("next")
    ]
    return section(
        ".first-screen", data_section="path", data_screen="path", aria_label=scene.say("The path")
    )[
        p(".lead")[
            b[
                scene.say(
                    "All that a language model does is guess the next token: "
                    "a word, or a piece of one."
                )
            ],
            " ",
            span[scene.say("Follow your sentence from left to right to see how.")],
        ],
        Markup(str(diagram(scene, onward, tools)).replace(lane, f"{lane} data-traced")),
    ]


def _footer(scene: Scene) -> Element:
    paper = a(href=PAPER, target="_blank", rel="noreferrer", dir="ltr")["Transformer Explainer"]
    return footer[
        p(".muted.small")[
            scene.say(
                "The diagram is based on Figure 1 of {paper} (Cho et al., CHI ’26).", paper=paper
            )
        ],
        div(".row.footer-tools")[
            button(".button", type="button", data_call="tools.printing.start")[
                scene.say("Print the lesson")
            ],
            scene.edition.downloads
            and button(".button", type="button", data_action="share")[scene.say("Take a copy")],
        ],
    ]


def _screen_rules() -> Markup:
    """Hides the other screens. CSS cannot compare two attributes itself."""
    # No :has() here: it would restyle the whole page at every redraw.
    names = dict.fromkeys(SCREEN_OF.values())
    hidden = (f"[data-showing={name}] [data-screen]:not([data-screen~={name}])" for name in names)
    return Markup(f"@media screen{{{','.join(hidden)}{{display:none}}}}")
