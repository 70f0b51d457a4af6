"""The stage views and the lesson's panels, on every kind of scene."""

import re
from copy import copy
from dataclasses import replace
from pathlib import Path

import pytest
from markupsafe import Markup

from tests import reference
from tests.markup import with_state
from tests.oracle import read_oracle
from tests.reference import run_of
from tpath_browser.app.link import fragment
from tpath_browser.app.state import State
from tpath_browser.build.models.prepare import ARABIC_MODEL
from tpath_browser.build.pages.prose import LESSON
from tpath_browser.features import lesson
from tpath_browser.features.lesson import CHUNK, CORPUS, DRAWS, MERGE, MERGES, SPLIT
from tpath_browser.model.activations import STAGES
from tpath_browser.model.provenance import ILLUSTRATIVE
from tpath_browser.sources.example.sentences import SENTENCES
from tpath_browser.ui.dependency_tracking import Drawing
from tpath_browser.ui.panels import draw_panel

PANELS = sorted(
    name
    for path in (LESSON / "en").glob("*.md")
    for name in re.findall(r"```panel (\S+)", path.read_text("utf-8"))
)
# These show the real tokenizer or the build's head scores, whichever source is open.
OF_THE_MODEL = {
    "lesson.merging.playground",
    "lesson.cost.two_sentences",
    "lesson.catalogue.heads",
}
ARABIC = "تصوير البيانات يمكّن المستخدمين من"
HOSTILE = "</textarea><script>&amp;\u202e\"' {0} {x}"
NAMES = {"GPT", "GELU", "softmax", "top", "Transformer", "Explainer", "Radford", "pos", "tanh"}
NAMES |= {"ChatGPT", "base"}


def text_of(scene, panel):
    return draw_panel(scene, panel).striptags()


def provenances(markup):
    return set(re.findall(r'data-provenance="(\w+)"', markup))


@pytest.mark.parametrize(
    ("link", "options"),
    [
        ("lang=ar&source=course", {"model": "tiny"}),
        ("lang=ar", {"model": "arabic"}),
        ("lang=en&source=course&token=1&block=12&head=12&t=0", {"model": "tiny"}),
        ("lang=en&p=0&block=5&head=12", {}),
        (f"lang=ar&text={ARABIC}&p=0.9&t=10", {}),
        ("lang=ar&text=واحد اثنان&k=0&off=pos,h1.1,m1", {"model": "tiny", "live": True}),
        ("text=" + "x" * 256 + "&block=3&head=5&p=1", {"model": "tiny", "live": True}),
    ],
)
def test_every_panel_draws_and_says_where_its_numbers_came_from(scene_at, link, options):
    scene = scene_at(link, **options)
    assert PANELS
    for panel in PANELS:
        markup = draw_panel(scene, panel)
        assert provenances(markup), panel
        assert not re.search(r"\b(nan|inf|None|True|False)\b|�", markup.striptags()), panel
        assert not re.search(r" (id|data-(candidate-id|token|stage|weight|lane))=", markup), panel


@pytest.mark.parametrize("lang", ["ar", "en"])
def test_nothing_of_the_course_example_is_shown_as_measured(scene_at, lang):
    scene = scene_at(f"lang={lang}&source=course", model="tiny")
    for panel in set(PANELS) - OF_THE_MODEL:
        assert "measured" not in provenances(draw_panel(scene, panel)), panel
    for stage in STAGES[1:]:
        assert "illustrative" in provenances(draw_panel(scene, f"stages.{stage}.view")), stage


def test_the_chips_follow_the_data_and_not_the_source(scene_at):
    scene = scene_at("lang=en")
    assert all("measured" in provenances(draw_panel(scene, f"stages.{s}.view")) for s in STAGES)
    invented = copy(scene.source)
    invented.values = invented.id_provenance = ILLUSTRATIVE
    scene.run = replace(scene.run, source=invented, rankings={})
    from_the_build = {"lesson.anatomy.steps", "lesson.stage_cards.attention"}
    for panel in set(PANELS) - OF_THE_MODEL - from_the_build:
        assert "measured" not in provenances(draw_panel(scene, panel)), panel
    assert "Illustrative: dot products" in text_of(scene, "stages.attention.view")


def test_probabilities_that_use_the_invented_tail_say_so(scene_at):
    starred = "Calculated from illustrative values*: the probabilities"
    said = {
        link: starred
        in text_of(scene_at(f"source=course&{link}", model="tiny"), "stages.output.view")
        for link in ("k=5", "k=6", "p=0.5", "token=2")
    }
    assert said == {"k=5": False, "k=6": True, "p=0.5": True, "token=2": True}


@pytest.mark.parametrize("lang", ["ar", "en"])
def test_the_course_output_shows_the_papers_division(scene_at, lang):
    text = text_of(scene_at(f"lang={lang}&source=course", model="tiny"), "stages.output.view")
    assert "−136.68 ÷ 0.8 = −170.85" in text
    assert "−137.90*" in text


def test_the_output_shows_both_sides_of_a_distant_cut(scene_at):
    text = text_of(scene_at("t=1&p=0.9"), "stages.output.view")
    assert "keeps 294 of 50,257" in text
    assert "285 other tokens" in text and "49,962 other tokens" in text


def test_the_attention_ranges_are_those_of_the_matrices(scene_at):
    markup = draw_panel(scene_at("lang=en"), "stages.attention.view")
    ends = [float(end) for end in re.findall(r'data-(?:low|high)="(.*?)"', markup)]
    assert ends == pytest.approx([-25.29, 7.36, -3.16, 0.92, 0, 1], abs=0.01)
    assert markup.count('<span dir="ltr">−∞</span>') == 15


def test_a_prompt_with_only_tokens_shows_them_and_offers_the_model(scene_at):
    scene = scene_at("text=Hello there")
    assert "15496" in text_of(scene, "stages.tokens.view")
    assert "has the id 612" in text_of(scene, "stages.embedding.view")
    grid = draw_panel(scene, "lesson.axes.grid")
    assert grid.count('data-set="block=') >= 144 and "load-model" in grid
    assert all("load-model" in draw_panel(scene, f"stages.{s}.view") for s in STAGES[1:])


@pytest.mark.parametrize("link", ["source=course", ""])
def test_the_arabic_panels_have_no_english_but_names(scene_at, link):
    scene = scene_at(f"lang=ar&p=0.9&{link}")
    for panel in PANELS:
        markup = re.sub(
            r'<math.*?</math>|<bdi class="piece".*?</bdi>|<textarea.*?</textarea>',
            "",
            draw_panel(scene, panel),
            flags=re.S,
        )
        labels = " ".join(re.findall(r'aria-label="(.*?)"', markup))
        words = set(re.findall("[A-Za-z]{3,}", re.sub("<.*?>|&\\w+;", " ", markup) + labels))
        assert words <= NAMES | {"Enter"}, panel


def test_a_students_text_stays_text(scene_at):
    texts = dict.fromkeys(("text", "split", "arabic", "english"), HOSTILE) | {"corpus": HOSTILE * 2}
    scene = scene_at(fragment(**texts), live=True, model="tiny")
    for panel in PANELS:
        markup = draw_panel(scene, panel)
        assert "<script" not in markup, panel
        assert "\u202e" not in re.sub("<textarea.*?</textarea>", "", markup, flags=re.S), panel


@pytest.mark.parametrize(
    ("panel", "changes", "named"),
    [
        ("merging.playground", {SPLIT: "a" * 10_001}, "10,001 characters"),
        ("merging.playground", {SPLIT: "ab\ud800"}, "U+D800"),
        ("merging.playground", {CHUNK: 99}, "99 is more"),
        ("merging.playground", {MERGE: 99}, "99 is more"),
        ("bpe_trainer.trainer", {CORPUS: "a" * 10_001}, "10,001 characters"),
        ("bpe_trainer.trainer", {MERGES: 999}, "999 is more"),
        ("cost.two_sentences", {lesson.ARABIC: "a" * 10_001}, "10,001 characters"),
        ("sampling.lottery", {DRAWS: 2**32}, "4,294,967,296 is more"),
    ],
)
def test_what_cannot_be_used_is_named(scene_at, panel, changes, named):
    markup = draw_panel(with_state(scene_at(model="tiny"), changes), f"lesson.{panel}")
    (alert,) = re.findall(r'role="alert">(.*?)</p>', markup)
    assert named in alert and "=" not in re.sub("<.*?>", "", alert)
    assert all(text in markup for text in changes.values() if isinstance(text, str))


@pytest.mark.parametrize(
    "text", ["", " ", "\n\n", "a" * 10_000, "😀" * 10_000, "كلمة " * 2000], ids=range(6)
)
def test_any_allowed_text_gives_a_panel_of_bounded_size(scene_at, text):
    scene = with_state(scene_at(), {SPLIT: text, CORPUS: text})
    for panel in ("lesson.merging.playground", "lesson.bpe_trainer.trainer"):
        markup = re.sub("<textarea.*?</textarea>", "", draw_panel(scene, panel), flags=re.S)
        assert 'role="alert"' not in markup
        assert len(markup) < 80_000


def test_paging_through_a_text_shows_each_of_its_ids_once(scene_at, tokenizer):
    text = "We'll  go\n\nتصوير يمكّن 😀 (x²)\t" * 12
    scene, seen = scene_at(fragment(split=text)), []
    for _ in range(20):
        markup = draw_panel(scene, "lesson.merging.playground")
        seen += map(int, re.findall(r'class="id" dir="ltr">(\d+)', markup))
        following = re.search(r'aria-label="Next page" data-set="chunk=(\d+)', markup)
        if not following:
            break
        scene.state |= {CHUNK: int(following[1])}
    assert seen == tokenizer.encode(text)


def test_the_merges_lead_from_bytes_to_the_words_tokens(scene_at):
    def pieces(merge):
        markup = draw_panel(scene_at(f"chunk=3&merge={merge}"), "lesson.merging.playground")
        found = re.findall(
            r'<bdi class="piece".*?</bdi>', re.search(r'"merging".*?</div>', markup)[0]
        )
        return [Markup(piece).striptags() for piece in found]

    assert pieces(0) == list("␣empowers")
    assert [len(pieces(merge)) for merge in range(8)] == list(range(9, 1, -1))
    assert pieces(7) == ["␣em", "powers"]


def test_many_draws_come_near_the_expected_shares(scene_at):
    markup = draw_panel(scene_at("draws=10000"), "lesson.sampling.lottery")
    counts = [int(n.replace(",", "")) for n in re.findall(r'<td><bdi dir="ltr">([\d,]+)<', markup)]
    assert sum(counts) == 10_000
    assert counts == pytest.approx([5464, 2087, 1211, 626, 611], abs=150)


def test_the_surprise_is_the_models_loss(scene_at):
    text = text_of(scene_at("lang=en"), "lesson.predictions.surprise")
    assert "these rows is 5.40" in text
    total, bits = map(float, re.search(r"total is (\S+)\. .*that is (\S+) bits", text).groups())
    assert total == pytest.approx(5 * 5.40, abs=0.03)
    assert bits == pytest.approx(total / 0.6931 / len(" visualization empowers users to"), abs=0.01)
    divisor = float(re.search(r"Divided by (\S+)", text)[1])
    assert total / divisor == pytest.approx(total / 0.693147, abs=0.01)  # as a calculator has it


def test_a_short_last_page_of_guesses_is_filled_up(scene_at):
    scene = scene_at(f"text={ARABIC}")
    assert "18 to 33 of 33" in text_of(scene, "lesson.predictions.every_position")
    assert draw_panel(scene, "lesson.predictions.surprise").count('class="pin"') == 15


def test_the_catalogue_links_to_the_known_heads(scene_at):
    cards = dict(
        re.findall(r'data-kind="(\w+)"(.*?)</li>', draw_panel(scene_at(), "lesson.catalogue.heads"))
    )
    for kind, (block, head) in {"previous": (5, 12), "self": (1, 2), "induction": (6, 6)}.items():
        assert f"Best in GPT-2: block {block}, head {head}," in Markup(cards[kind]).striptags()
        assert f"block={block}&amp;head={head}&amp;section=attention" in cards[kind]
    assert {kind for kind, card in cards.items() if "has none" in card} == {"rare", "split"}


def test_the_temperature_redraws_only_the_panels_that_sample(scene_at):
    scene = scene_at("lang=ar&source=course", model="tiny")
    drawings = {panel: Drawing(scene, panel) for panel in PANELS}
    scene.state |= {State.t: 2, State.hover: 2}
    stale = {panel for panel, drawing in drawings.items() if not drawing.is_current(scene)}
    assert stale == {
        "lesson.stage_cards.output",
        "lesson.sampling.lottery",
        "arithmetic.in_full.in_full",
    }


def test_positions_that_are_off_are_not_shown_as_learned(scene_at):
    scene = scene_at("text=واحد&off=pos", model="tiny", live=True)
    text = text_of(scene, "lesson.positions.sinusoid_and_learned")
    assert "all zeros" in text and "learned for that position" not in text


def test_at_temperature_0_nothing_is_divided_by_0_or_cut_by_top_k(scene_at):
    text = text_of(scene_at("t=0", model="tiny"), "stages.output.view")
    assert "keeps 1 of" in text and "T = 0" in text
    assert "÷ 0" not in text and "k = 5" not in text


def test_three_real_tokenizers_cut_the_two_sentences(scene_at):
    scene = scene_at()
    markup = draw_panel(scene, "lesson.cost.two_sentences")
    counts = re.findall(r'class="count"[^>]*>\D*?(\d+)', markup)
    ours, sentences = (
        read_oracle(Path(ARABIC_MODEL)),
        [SENTENCES[lang].text for lang in ("ar", "en")],
    )
    cutters = (lambda text: run_of(text)["ids"], ours, dict(reference.read("o200k")["texts"]).get)
    assert list(map(int, counts)) == [len(cut(text)) for cut in cutters for text in sentences]
