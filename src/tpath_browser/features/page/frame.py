"""The page's fixed frame in one language. The build draws it; Python redraws only its panels."""

from htpy import (
    Element,
    Node,
    a,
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
    template,
    textarea,
)
from markupsafe import Markup

from tpath_browser.app.link import fragment
from tpath_browser.app.prompt import prompt_text
from tpath_browser.features.embed.view import embed_bar
from tpath_browser.features.page import notices, toolbar
from tpath_browser.features.path.attributes import traced_lane
from tpath_browser.features.path.diagram import diagram
from tpath_browser.features.tour.view import dock
from tpath_browser.ui.language import Language, translatable
from tpath_browser.ui.panels import slot
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.controls import view_link
from tpath_browser.ui.widgets.dialogs import save_button
from tpath_browser.ui.widgets.glyphs import glyph

NAVIGATION = {
    "path": translatable("The path"),
    "tokenizer": translatable("Lesson"),
    "inside": translatable("Inside"),
    "python": translatable("Python"),
    "check": translatable("Self-checks"),
}
OTHER_LANGUAGE = {"ar": ("en", "English"), "en": ("ar", "العربية")}
PAPER = "https://arxiv.org/abs/2408.04619"


def title(language: Language, titles: dict[str, str]) -> str:
    return titles.get(language.code) or language.say("Transformer Path").unescape()


def page(scene: Scene, parts: Node, lettering: str) -> Node:
    """`lettering` is the path of what saving a figure needs."""
    lane = f'data-lane="{traced_lane(scene)}"'
    path = str(diagram(scene, _path_tools(scene))).replace(lane, f"{lane} data-traced")
    return [
        _header(scene),
        main[
            slot(notices.problems, "problems"),
            section(".first-screen", data_section="path", aria_label=scene.say("The path"))[
                div(".controls")[
                    _toolbar(scene),
                    slot(toolbar.added, "added-tokens"),
                    slot(notices.needs, "needs"),
                    slot(notices.other_script, "needs"),
                ],
                Markup(path),
            ],
            div(".parts")[
                parts,
                embed_bar(scene),
                slot(dock, "dock-slot"),
                template("#card-tools")[div(".card-tools")[save_button(scene)]],
                div("#traveller", hidden=True),
                dialog("#dialog", aria_labelledby="dialog-title", data_lettering=lettering),
                view_link(scene, "section=path", "button to-path")[
                    glyph("up"), scene.say("The path")
                ],
            ],
            div("#cell-cursor", hidden=True),
            div("#cell-reading", role="status"),
            div("#announcer.screen-reader", role="status"),
        ],
        footer(".part")[p(".muted.small")[_credit(scene)], _footer_tools(scene)],
    ]


def _header(scene: Scene) -> Element:
    other, other_name = OTHER_LANGUAGE[scene.language.code]
    links = [
        view_link(scene, fragment(section=name))[scene.say(words)]
        for name, words in NAVIGATION.items()
    ]
    return header(".masthead")[
        h1[title(scene.language, scene.edition.titles)],
        nav(aria_label=scene.say("Parts of the page"))[links],
        slot(toolbar.live_model, "live-model", drawn=scene),
        div(".tools")[
            _header_tools(scene),
            button(
                ".button",
                type="button",
                data_action="language",
                data_lang=other,
                value=other,
                lang=other,
            )[other_name],
        ],
    ]


def _toolbar(scene: Scene) -> Element:
    prompt = textarea(
        "#prompt",
        rows=1,
        dir="auto",
        spellcheck="false",
        autocomplete="off",
        autocapitalize="off",
        enterkeyhint="go",
        aria_label=scene.say("Your text. Press Enter to run it."),
    )
    return div(".toolbar")[
        slot(toolbar.source, "source", drawn=scene),
        div(".prompt")[
            prompt["\n", prompt_text(scene.state, scene.model)],  # HTML drops the first newline
            button(".button.run", type="button", data_action="run")[scene.say("Run")],
            slot(toolbar.examples, "examples", drawn=scene),
        ],
        button(".button.primary", type="button", data_action="generate")[
            scene.say("Add next token")
        ],
        slot(toolbar.temperature, "slider", drawn=scene),
        slot(toolbar.top_filter, "slider filter", drawn=scene),
    ]


def _credit(scene: Scene) -> Markup:
    paper = a(href=PAPER, target="_blank", rel="noreferrer", dir="ltr")["Transformer Explainer"]
    return scene.say(
        "The diagram is based on Figure 1 of {paper} (Cho et al., CHI ’26).", paper=paper
    )


def _header_tools(scene: Scene) -> Node:
    theme = scene.say("Dark theme")
    return [
        button(
            ".button.start-tour",
            type="button",
            data_action="start-tour",
            data_focus=".dock .onward",
        )[scene.say("Take the tour")],
        button(".button", type="button", data_call="tools.share.show")[scene.say("Share")],
        button(
            ".button.theme",
            type="button",
            data_call="tools.theme.switch",
            aria_label=theme,
            title=theme,
        )[glyph("theme")],
    ]


def _path_tools(scene: Scene) -> Node:
    return [
        button(
            ".button.start-journey",
            type="button",
            data_action="start-journey",
            data_focus=".dock .play",
        )[glyph("play"), span[scene.say("Follow this token")]],
        save_button(scene),
    ]


def _footer_tools(scene: Scene) -> Node:
    return div(".row.footer-tools")[
        button(".button", type="button", data_call="tools.printing.start")[
            scene.say("Print the lesson")
        ],
        scene.edition.downloads
        and button(".button", type="button", data_call="tools.share.show")[
            scene.say("Take a copy")
        ],
    ]
