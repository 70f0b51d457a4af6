"""The lesson's text as the build writes it."""

import re
from functools import cache

import pytest
from htpy import fragment
from markupsafe import Markup

from tpath_browser.app.link import from_link
from tpath_browser.build.pages.prose import LESSON
from tpath_browser.features import lesson

NAMES = {
    *("GPT", "Small", "XLM", "BERT", "Transformer", "Explainer", "CHI", "GELU", "softmax", "top"),
    *("Vaswani", "Clark", "Voita", "Olsson", "Xiao", "Michel", "Radford", "pos", "tanh"),
}


@pytest.fixture(scope="module")
def written(scene_at):
    @cache
    def write(lang, tiny=False):
        def scene_for(link):
            return scene_at(f"lang={lang}&{link}", tiny=tiny)

        scene = scene_for("")
        return Markup(fragment[lesson(scene, scene_for), reference(scene, scene_for)])

    return write


@pytest.mark.parametrize("name", [*CONTENTS, "sources"])
def test_both_languages_have_the_same_parts(name):
    def skeleton(lang):
        text = (LESSON / lang / f"{name}.md").read_text("utf-8")
        paragraphs = len(re.split(r"\n\n+", text))
        return paragraphs, re.findall(r"^(?:```.+|#+|>)|\]\(.*?\)", text, flags=re.M)

    assert skeleton("ar") == skeleton("en")


def test_the_numbers_in_the_text_are_the_known_ones(written):
    text = written("en").striptags()
    for claim in (
        "makes 10 tokens of that word, and 33 of the sentence, against 6",
        "12 tokens hold only part of a character",
        "gives −3.2 … 0.9",
        "first head of the first block",
        "keeps 294 of the tokens at temperature 1 and 5,956",
        "within 0.074 percentage points",
        "−136.68 ÷ 0.8 = −170.85",
        "gives 54.64%, 20.87%, 12.11%, 6.26%, 6.11%",
        "has 124,439,808 of them",
        "They mostly become sinks",
    ):
        assert claim in text


def test_another_model_gets_no_claim_that_is_only_gpt2s(written):
    text = written("en", tiny=True).striptags()
    assert "with 3 blocks of 5 heads, that makes 15" in text
    assert "No head of tiny earns that name" in text
    for claim in (
        "124,439,808",
        "mostly from English",
        "become sinks",
        "You can check",
        "run here",
    ):
        assert claim not in text


@pytest.mark.parametrize("tiny", [False, True])
@pytest.mark.parametrize("lang", ["ar", "en"])
def test_every_link_opens_a_view_that_exists(written, scene_at, lang, tiny):
    scene, links = scene_at(tiny=tiny), re.findall(r'href="#(.*?)"', written(lang, tiny))
    assert len(links) > 20
    for link in links:
        state = from_link(Markup(link).unescape(), "en")
        assert (state.lang, state.problems) == (lang, ()), link
        assert not out_of_range(state, scene.edition, scene.model.tokenizer), link


def test_the_arabic_text_has_no_english_but_names_and_glosses(written):
    kept_apart = r'<math.*?</math>|<bdi class="piece".*?</bdi>|<(p|span)[^>]* lang="en".*?</\1>'
    text = Markup(re.sub(kept_apart, "", written("ar"))).striptags()
    words = re.findall("[A-Za-z]{3,}", re.sub(r"\([A-Za-z -]+\)", "", text))
    assert set(words) <= NAMES


def test_no_markdown_is_left_over(written):
    for lang in ("ar", "en"):
        assert not re.search(r"\*\*|```|[{}]|\]\(", written(lang).striptags())
