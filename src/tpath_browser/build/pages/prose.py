"""The lesson's text, from assets/lesson/<language>/<section>.md.

In that Markdown, {name} is a fact from facts.py, `code` is a token, and a link to "#…"
changes the view. A fenced block is one of:

    ```panel lesson.axes.grid          a live panel; with `drawn` after it, it is filled at once
    ```figure published_shares         a fixed figure from fixed_figures.py
    ```math                            LaTeX
    ```if fact                         Markdown that is true only of some models
"""

import tomllib
from collections.abc import Callable, Sequence
from urllib.parse import unquote

from htpy import Element, Node, a, dd, div, dl, dt, h2, li, nav, ol, p, section, span
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup, escape

from tpath_browser.app.link import fragment
from tpath_browser.build.pages.facts import facts
from tpath_browser.build.pages.fixed_figures import FIGURES, SceneFor
from tpath_browser.build.paths import ASSETS
from tpath_browser.ui.labels import candidate_label
from tpath_browser.ui.language import RIGHT_TO_LEFT, translatable
from tpath_browser.ui.panels import find_view, slot
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.controls import view_link

LESSON = ASSETS / "lesson"
CONTENTS = {
    "tokenizer": translatable("Tokenizer"),
    "embedding": translatable("Embedding"),
    "attention": translatable("Self-attention"),
    "sampling": translatable("A ranked guess"),
    "output": translatable("What comes out"),
    "axes": translatable("Two axes"),
    "stages": translatable("Each stage"),
    "arithmetic": translatable("The arithmetic"),
}


def lesson(scene: Scene, scene_for: SceneFor) -> Node:
    prose = Prose(scene, scene_for)
    return [
        _part(name, number == 0 and _contents(scene), prose.of(name))
        for number, name in enumerate(CONTENTS)
    ]


def reference(scene: Scene, scene_for: SceneFor) -> Node:
    sources = Prose(scene, scene_for).of("sources")
    return [_part("glossary", _glossary(scene)), _part("sources", sources, _papers(scene))]


def _part(name: str, *content: Node) -> Element:
    return section(".part.lesson", data_section=name)[content]


def _contents(scene: Scene) -> Element:
    links = [
        li[view_link(scene, fragment(section=name))[scene.say(title)]]
        for name, title in CONTENTS.items()
    ]
    return nav(".lesson-contents", aria_label=scene.say("Sections of the lesson"))[ol[links]]


def _table(name: str) -> list[dict[str, str]]:
    text = (LESSON / f"{name}.toml").read_text("utf-8")
    return list(tomllib.loads(text)[name])


def _glossary(scene: Scene) -> Node:
    own = scene.language.code
    other = "en" if own != "en" else "ar"
    direction = "rtl" if other in RIGHT_TO_LEFT else "ltr"
    entries = [
        div[
            dt[term[own], " ", span(".muted", lang=other, dir=direction)[term[other]]],
            dd[term[f"meaning_{own}"]],
        ]
        for term in _table("terms")
    ]
    return [h2[scene.say("Glossary")], dl(".glossary")[entries]]


def _papers(scene: Scene) -> Element:
    return ol(".papers")[
        [
            li[
                p(lang="en", dir="ltr")[
                    f"{paper['authors']}. ",
                    a(href=paper["address"], target="_blank", rel="noreferrer")[paper["title"]],
                ],
                p(".muted")[paper[f"use_{scene.language.code}"]],
            ]
            for paper in _table("papers")
        ]
    ]


class Prose:
    def __init__(self, scene: Scene, scene_for: SceneFor) -> None:
        self._scene, self._scene_for, self._facts = scene, scene_for, facts(scene, scene_for)
        self._markdown = MarkdownIt("commonmark", {"typographer": True}).enable("smartquotes")
        rules = {
            "text": self._text,
            "code_inline": self._token,
            "link_open": self._link,
            "fence": self._fence,
        }
        for name, rule in rules.items():
            self._markdown.add_render_rule(name, _of_one_token(rule))

    def of(self, name: str) -> Markup:
        text = (LESSON / self._scene.language.code / f"{name}.md").read_text("utf-8")
        return Markup(self._markdown.render(text))

    def _text(self, token: Token) -> str:
        return escape(token.content).format(**self._facts)

    def _token(self, token: Token) -> str:
        label = candidate_label(b"", token.content.replace("␣", " ").encode())
        return str(span(".quoted-token")[label])

    def _link(self, token: Token) -> str:
        change = unquote(str(token.attrs["href"])).removeprefix("#").format(**self._facts)
        return str(view_link(self._scene, change)).removesuffix("</a>")

    def _fence(self, token: Token) -> str:
        match token.info.split():
            case ["panel", name]:
                return str(slot(find_view(name), "card"))
            case ["panel", name, "drawn"]:
                return str(slot(find_view(name), "card", drawn=self._scene))
            case ["figure", name]:
                return str(div(".card")[FIGURES[name](self._scene, self._scene_for)])
            case ["math"]:
                formula = Markup(convert(token.content.strip(), display="block"))
                return str(div(".equation", dir="ltr")[formula])
            case ["if", fact]:
                return str(self._markdown.render(token.content)) if self._facts[fact] else ""
        raise ValueError(f"The lesson has a block of an unknown kind: {token.info}")


def _of_one_token(rule: Callable[[Token], str]) -> Callable[..., str]:
    def render(_renderer: RendererHTML, tokens: Sequence[Token], index: int, *_: object) -> str:
        return str(rule(tokens[index]))

    return render
