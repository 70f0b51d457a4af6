"""The lesson's text, from assets/lesson/<language>/<section>.md.

In that Markdown, {name} is a fact from facts.py, `code` is a token, and a link to "#…"
changes the view; one to "term:key" opens that entry of terms.toml. <section>.notes.md is folded at
the chapter's end. A fenced block is one of:

    ```panel lesson.axes.grid          a live panel; with `drawn` after it, it is filled at once,
                                      and with `main`, links that change the view lead to it
    ```figure published_shares         a fixed figure from fixed_figures.py
    ```math                            LaTeX
    ```if fact                         Markdown that is true only of some models

A paragraph that differs between models is written once for each, and the page shows the right one.
"""

import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from urllib.parse import unquote

from htpy import Element, Node, a, button, dd, div, dl, dt, h2, li, ol, p, span
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup, escape

from tpath_browser.app.link import fragment
from tpath_browser.build.pages.facts import facts
from tpath_browser.build.pages.fixed_figures import FIGURES, SceneFor
from tpath_browser.build.paths import ASSETS
from tpath_browser.features.lesson import CHAPTERS, chapters
from tpath_browser.ui.labels import candidate_label
from tpath_browser.ui.language import RIGHT_TO_LEFT
from tpath_browser.ui.panels import find_view, slot
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.controls import view_link

LESSON = ASSETS / "lesson"
OPENING_TAG = re.compile(r"^<\w+")


def _table(name: str) -> list[dict[str, str]]:
    text = (LESSON / f"{name}.toml").read_text("utf-8")
    return list(tomllib.loads(text)[name])


def _entry(scene: Scene, term: dict[str, str]) -> Node:
    own = scene.language.code
    other = "en" if own != "en" else "ar"
    direction = "rtl" if other in RIGHT_TO_LEFT else "ltr"
    return [
        dt[term[own], " ", span(".muted", lang=other, dir=direction)[term[other]]],
        dd[term[f"meaning_{own}"]],
    ]


def _glossary(scene: Scene) -> Node:
    entries = [div[_entry(scene, term)] for term in _table("terms")]
    return [h2[scene.say("Glossary")], dl(".glossary")[entries]]


def _term_cards(scene: Scene) -> Node:
    return [
        dl(".term-card", id=f"term-{term['key']}", popover=True)[_entry(scene, term)]
        for term in _table("terms")
    ]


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
        self._scene = scene
        self._tellings = {key: _Telling(scene, key, scene_for) for key in scene.library.models}

    def lesson(self) -> Node:
        texts = {name: self._text(name) for chapter in CHAPTERS for name in chapter.sections}
        sources: Node = [self._text("sources").body, _papers(self._scene)]
        reference: dict[str, Node] = {"glossary": _glossary(self._scene), "sources": sources}
        return [chapters.lesson(self._scene, texts, reference), _term_cards(self._scene)]

    def _text(self, name: str) -> chapters.Text:
        body, notes = (self._read(file) for file in (name, f"{name}.notes"))
        own = self._tellings[self._scene.model.card.key]
        outline: list[tuple[str, Markup]] = []
        for tokens, condition in body:
            if tokens[0].type == "heading_open" and tokens is not body[0][0] and not condition:
                tokens[0].attrSet("data-heading", anchor := f"{name}-{len(outline) + 1}")
                outline.append((anchor, Markup(own.render(tokens[1:2], None))))
        texts = (Markup("".join(self._written(*block) for block in each)) for each in (body, notes))
        return chapters.Text(next(texts), next(texts), outline)

    def _read(self, name: str) -> list[tuple[list[Token], str | None]]:
        path = LESSON / self._scene.language.code / f"{name}.md"
        return list(_blocks(path.read_text("utf-8"))) if path.exists() else []

    def _written(self, tokens: list[Token], condition: str | None) -> str:
        models: dict[str, list[str]] = {}
        for key, telling in self._tellings.items():
            models.setdefault(telling.render(tokens, condition), []).append(key)
        if len(models) == 1:
            return next(iter(models))
        shown = self._scene.model.card.key
        return "".join(
            OPENING_TAG.sub(
                rf'\g<0> data-about="{" ".join(keys)}"{" hidden" * (shown not in keys)}', markup
            )
            for markup, keys in models.items()
        )


def _markdown() -> MarkdownIt:
    return MarkdownIt("commonmark", {"typographer": True}).enable("smartquotes")


def _blocks(text: str, condition: str | None = None) -> Iterator[tuple[list[Token], str | None]]:
    """Each paragraph, list or figure, with the fact that it depends on."""
    block: list[Token] = []
    for token in _markdown().parse(text):
        block.append(token)
        if token.level == 0 and token.nesting <= 0:
            kind, _, fact = token.info.partition(" ")
            yield from _blocks(token.content, fact) if kind == "if" else [(block, condition)]
            block = []


class _Telling:
    """The lesson as it reads for one model."""

    def __init__(self, scene: Scene, model: str, scene_for: SceneFor) -> None:
        self._page, self._closing = scene, ""
        self._scene_for: SceneFor = lambda link: scene_for(f"{fragment(model=model)}&{link}")
        self._scene = self._scene_for("")
        self._facts, self._markdown = facts(self._scene, self._scene_for), _markdown()
        rules: dict[str, Callable[[Token], str]] = {
            "text": self._text,
            "code_inline": self._token,
            "link_open": self._link,
            "link_close": lambda _: self._closing,
            "fence": self._fence,
        }
        for name, rule in rules.items():
            self._markdown.add_render_rule(name, _of_one_token(rule))

    def render(self, tokens: list[Token], condition: str | None) -> str:
        if condition and not self._facts[condition]:
            return ""
        return str(self._markdown.renderer.render(tokens, self._markdown.options, {}))

    def _text(self, token: Token) -> str:
        return escape(token.content).format(**self._facts)

    def _token(self, token: Token) -> str:
        label = candidate_label(b"", token.content.replace("␣", " ").encode())
        return str(span(".quoted-token")[label])

    def _link(self, token: Token) -> str:
        target = unquote(str(token.attrs["href"])).format(**self._facts)
        if target.startswith("term:"):
            link = button(".term", type="button", popovertarget=target.replace(":", "-"))
        else:
            link = view_link(self._scene, target.removeprefix("#"))
        opening, _, name = str(link).partition("</")
        self._closing = f"</{name}"
        return opening

    def _fence(self, token: Token) -> str:
        match token.info.split():
            case ["panel", name]:
                return str(slot(find_view(name), "card"))
            case ["panel", name, "main"]:
                return str(slot(find_view(name), "card main"))
            case ["panel", name, "drawn"]:
                return str(slot(find_view(name), "card", drawn=self._page))
            case ["figure", name]:
                return str(div(".card")[FIGURES[name](self._scene, self._scene_for)])
            case ["math"]:
                formula = Markup(convert(token.content.strip(), display="block"))
                return str(div(".equation", dir="ltr")[formula])
        raise ValueError(f"The lesson has a block of an unknown kind: {token.info}")


def _of_one_token(rule: Callable[[Token], str]) -> Callable[..., str]:
    def render(_renderer: RendererHTML, tokens: Sequence[Token], index: int, *_: object) -> str:
        return str(rule(tokens[index]))

    return render
