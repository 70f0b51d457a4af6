"""The lesson as the build writes it: in each language, and as it reads for each model."""

import re
import tomllib
from collections import defaultdict
from functools import cache
from html.parser import HTMLParser

import pytest

from tpath_browser.build.pages.prerender import render_pages
from tpath_browser.build.pages.prose import LESSON
from tpath_browser.build.pages.scenes import linked_state, ready_scene
from tpath_browser.features.lesson import CHAPTERS
from tpath_browser.model.parameters import model_parameters
from tpath_browser.model.sampling import distribution
from tpath_browser.sources.prompts import PROMPTS
from tpath_browser.ui.numbers import percent_text

NAMES = {
    *("GPT", "ChatGPT", "Small", "XLM", "BERT", "Transformer", "Explainer", "CHI"),
    *("GELU", "MLP", "softmax", "top", "pos", "tanh"),
}
PAPERS, TERMS = (
    tomllib.loads((LESSON / f"{name}.toml").read_text("utf-8"))[name]
    for name in ("papers", "terms")
)
AUTHORS = {name for paper in PAPERS for name in re.findall(r"[A-Z]\w+", paper["authors"])}
EMPTY_TAGS = {"br", "hr", "img", "input", "wbr"}

languages = pytest.mark.parametrize("lang", ["ar", "en"])
# The edition's first model, and the one that the reader has chosen.
TELLINGS = [("gpt2", "gpt2"), ("gpt2", "arabic"), ("tiny", "tiny")]
tellings = pytest.mark.parametrize(("first", "chosen"), TELLINGS)


class Lesson(HTMLParser):
    """What a reader of one model finds in a page's chapters, glossary, sources and term cards."""

    def __init__(self, page, model):
        super().__init__()
        self.found, self.text, self.own_words = defaultdict(list), "", ""
        self._model, self._open = model, []
        self.feed(page)
        self.text = " ".join(self.text.split())

    def _shown(self):
        within = any(
            "glossary" in each.get("data-screen", "") or each.get("class") == "term-card"
            for _, each in self._open
        )
        return within and all(
            self._model in each.get("data-about", self._model).split() for _, each in self._open
        )

    def handle_starttag(self, tag, attributes):
        self._open.append((tag, {name: value or "" for name, value in attributes}))
        if self._shown():
            for name, value in attributes:
                self.found[name].append(value)
            self.own_words += " "
        if tag in EMPTY_TAGS:
            self._open.pop()

    def handle_endtag(self, tag):
        if tag not in EMPTY_TAGS:
            assert self._open.pop()[0] == tag
            self.own_words += " "

    def handle_data(self, data):
        if self._shown():
            if not any("data-panel" in each for _, each in self._open):  # Python redraws those
                self.text += data
            if not any(
                tag == "math" or each.get("lang") == "en" or each.get("class") == "piece"
                for tag, each in self._open
            ):
                self.own_words += data


@pytest.fixture(scope="module")
def pages_of(library_of):
    return cache(lambda first: render_pages(library_of(first)))


@pytest.fixture(scope="module")
def lesson(pages_of, prepared):
    @cache
    def read(lang, first, chosen):
        return Lesson(pages_of(first)[lang], prepared(chosen).card.key)

    return read


@pytest.mark.parametrize("name", sorted({path.name for path in LESSON.glob("*/*.md")}))
def test_both_languages_have_the_same_parts(name):
    def skeleton(lang):
        text = (LESSON / lang / name).read_text("utf-8")
        paragraphs = len(re.split(r"\n\n+", text))
        return paragraphs, re.findall(r"^(?:```.+|#+|>)|\]\(#.*?\)", text, flags=re.M)

    assert skeleton("ar") == skeleton("en")


def test_the_numbers_in_the_text_are_gpt2s_known_ones(lesson):
    text = lesson("en", "gpt2", "gpt2").text
    for claim in (
        "The vocabulary of GPT-2 has 50,257 tokens",
        "“empowers” reaches GPT-2 as ␣em + powers",
        "needs 33 tokens for the Arabic and 6 for the English",
        "768 ÷ 12 = 64 numbers",
        "gives −3.2 … 0.9",
        "first head of the first block",
        "keeps 294 of the tokens at temperature 1, and 5,956",
        "15.8% becomes a chance of 54.6%",
        "within 0.074 percentage points",
        "−136.68 ÷ 0.8 = −170.85",
        "gives 54.64%, 20.87%, 12.11%, 6.26%, 6.11%",
        "has 124,439,808 of them",
        "mostly become sinks",
        "mostly in English",
        "You can check",
        "run here",
    ):
        assert claim in text


@languages
def test_both_languages_quote_gpt2s_known_numbers(lesson, lang):
    text = lesson(lang, "gpt2", "gpt2").text
    for number in ("50,257", "124,439,808", "5,956", "15.8%", "54.6%", "0.074", "−3.2 … 0.9"):
        assert number in text


@languages
@tellings
def test_the_text_gives_the_chosen_models_own_numbers(
    lesson, scene_at, prepared, lang, first, chosen
):
    card, text = prepared(chosen).card, lesson(lang, first, chosen).text
    ranking, config = scene_at(f"model={card.key}", model=first).ranking(), card.config
    for number in (
        f"{config.vocabulary:,}",
        f"{sum(model_parameters(config).values()):,}",
        f"{config.width} ÷ {config.heads} = {config.head_width}",
        *(percent_text(distribution(ranking, t).probability(0)) for t in (0.5, 1, 2)),
    ):
        assert number in text


@pytest.mark.parametrize(("first", "chosen"), TELLINGS[1:])
def test_another_model_gets_no_claim_that_is_only_gpt2s(lesson, prepared, first, chosen):
    text, config = lesson("en", first, chosen).text, prepared(chosen).card.config
    blocks, heads = config.blocks, config.heads
    assert f"with {blocks} blocks of {heads} heads, one pass makes {blocks * heads} tables" in text
    assert ("trained for this lesson" in text) == (chosen == "arabic")
    for claim in ("124,439,808", "mostly in English", "You can check", "run here"):
        assert claim not in text


def test_a_model_without_a_kind_of_head_is_not_said_to_have_it(lesson):
    text = lesson("en", "tiny", "tiny").text
    assert "tiny has no induction head" in text
    assert "become sinks" not in text


@pytest.mark.parametrize(("lang", "opening"), [("en", "gpt2"), ("ar", "arabic")])
def test_before_python_starts_the_text_is_the_opening_models(pages_of, prepared, lang, opening):
    blocks = re.findall(r' data-about="([^"]*)"( hidden)?', pages_of("gpt2")[lang])
    assert {(models, bool(hidden)) for models, hidden in blocks} == {
        (prepared(name).card.key, name != opening) for name in ("gpt2", "arabic")
    }


@languages
@tellings
def test_every_link_opens_a_view_that_needs_no_download(lesson, library_of, lang, first, chosen):
    library, found = library_of(first), lesson(lang, first, chosen).found
    links = {address for address in found["href"] if address.startswith("#")}
    assert len(links) > 20
    for link in links:
        state = linked_state(link, library, "en")
        assert (state.lang, state.problems) == (lang, ()), link
        assert ready_scene(state, library).run.complete, link


@languages
@tellings
def test_every_term_opens_its_card(lesson, lang, first, chosen):
    read = lesson(lang, first, chosen)
    cards = [name for name in read.found["id"] if name.startswith("term-")]
    assert cards == list(dict.fromkeys(f"term-{term['key']}" for term in TERMS))
    assert set(read.found["popovertarget"]) == set(cards)
    for term in TERMS:  # once in the glossary, and once on the card
        assert read.text.count(term[f"meaning_{lang}"]) >= 2, term["key"]


@tellings
def test_both_languages_have_the_same_sections_and_panels(lesson, first, chosen):
    arabic, english = (lesson(lang, first, chosen).found for lang in ("ar", "en"))
    sections = [name for chapter in CHAPTERS for name in chapter.sections]
    assert english["data-section"] == [*sections, "glossary", "sources"]
    for name in ("data-section", "data-panel", "data-heading"):
        assert arabic[name] == english[name] != []
    assert arabic["data-to"] == arabic["data-heading"]  # the contents lead to every heading


@tellings
def test_the_arabic_text_has_no_english_but_names_glosses_and_examples(
    lesson, prepared, first, chosen
):
    card, text = prepared(chosen).card, lesson("ar", first, chosen).own_words
    english = PROMPTS["en"]
    quoted = {
        card.name,
        card.examples[0],
        english.opening,
        english.story,
        *english.rivals,
        "empowers",
    }
    for example in sorted(quoted, key=len, reverse=True):
        text = re.sub(rf"\b{re.escape(example.strip())}\b", "", text)
    text = re.sub(r"\(([ء-ي]+، )?[A-Za-z -]+\)|o200k_base", "", text)
    assert len(re.findall("[ء-ي]+", text)) > 2000
    assert set(re.findall("[A-Za-z]{3,}", text)) - NAMES - AUTHORS == set()


@languages
@tellings
def test_no_markdown_is_left_over(lesson, lang, first, chosen):
    assert re.findall(r"\*\*|`|[{}]|\]\(", lesson(lang, first, chosen).text) == []
