"""What the model has added, as running text, and where its writing ends."""

import re

import pytest

from tests.hard_texts import HARD_TEXTS
from tests.markup import draw, values_of, words_of
from tpath_browser.app.link import fragment
from tpath_browser.features.page.next_token import next_token
from tpath_browser.model.tokenizer import END_OF_TEXT
from tpath_browser.ui.labels import DOTTED_CIRCLE, END_SIGN, running_text

GENERATED = "page.toolbar.generated"
END_ID = 50256


@pytest.fixture
def written(scene_at, tokenizer):
    """The paragraph for a prompt and what follows it, given as a text or as ids."""

    def paragraph(prompt, added, **keys):
        ids = tokenizer.encode(added) if isinstance(added, str) else added
        scene = scene_at(fragment(text=prompt, added=tuple(ids), **keys))
        assert scene.state.problems == ()
        return re.search("<p .*</p>", draw(scene, GENERATED), flags=re.S)[0]

    return paragraph


def test_nothing_is_shown_until_a_token_is_added(scene_at):
    assert draw(scene_at(model="tiny"), GENERATED) == ""


@pytest.mark.parametrize(
    ("prompt", "added", "direction"),
    [
        ("The cat", " sat down.", "ltr"),
        ("ذهب الطالب", " إلى المدرسة", "rtl"),
        ("GPT", " نموذج لغوي صغير", "rtl"),  # not that of the first letter
        ("نص", " means a text", "ltr"),
    ],
)
def test_it_reads_as_text_in_the_direction_of_most_letters(written, prompt, added, direction):
    paragraph = written(prompt, added)
    assert words_of(paragraph) == prompt + added
    assert values_of("dir", paragraph) == [direction]
    assert "<bdi" not in paragraph  # it would keep Arabic letters from joining


def test_a_letter_goes_with_the_token_that_completes_it():
    first, second = (bytes([byte]) for byte in "خ".encode())
    assert running_text([b"a", first, second, b"b"]) == ["a", "", "خ", "b"]
    assert running_text([b"a", first]) == ["a", DOTTED_CIRCLE]
    assert "".join(running_text([first, b"a", second])) == f"{DOTTED_CIRCLE}a{DOTTED_CIRCLE}"


def test_half_a_letter_is_no_link_of_its_own(written, tokenizer):
    first, second = tokenizer.encode("خ")
    assert words_of(written("a", [first])) == f"a{DOTTED_CIRCLE}"
    assert re.findall("<a [^>]*>(.*?)</a>", written("a", [first, second])) == ["خ"]


def test_the_end_token_is_a_sign_and_its_typed_name_is_text(written):
    name = END_OF_TEXT.decode()
    assert words_of(written("Done.", [END_ID])) == f"Done. {END_SIGN}"
    assert words_of(written(name, " a")) == f"{name} a"


@pytest.mark.parametrize("text", HARD_TEXTS)
def test_markup_and_controls_stay_text(written, text):
    paragraph = written(text, text)
    assert set(re.findall(r"</?(\w+)", paragraph)) == {"p", "span", "a"}
    assert words_of(paragraph).isprintable()
    assert "\ufffd" not in paragraph
    if text.isprintable():
        assert words_of(paragraph).endswith(text)


def test_a_long_prompt_is_shortened_from_its_start(written):
    words = words_of(written("one " * 50 + "two", " three"))
    assert words.startswith("…") and words.endswith("one two three") and len(words) < 80


def test_a_token_leads_to_the_guesses_that_it_was_drawn_from(scene_at):
    link = "text=abc&added=5,6,7"
    changes = values_of("data-set", draw(scene_at(link, model="tiny", live=True), GENERATED))
    assert len(changes) == 3
    for token, change in zip("567", changes, strict=True):
        scene = scene_at(f"{link}&{change}", model="tiny", live=True)
        guesses = draw(scene, "path.guesses.table_of_guesses")
        assert re.findall(r'id="(\d+)"[^>]* class="came"', guesses) == [token]
        assert draw(scene, GENERATED).count('class="chosen"') == 1


@pytest.mark.parametrize(
    ("text", "piece", "ends"),
    [("The capital of Egypt is", b" the", False), ("He lives in the U.S", b".", True)],
)
def test_the_end_of_a_sentence_is_the_last_token_written(scene_at, text, piece, ends):
    scene = scene_at(fragment(text=text, t=0), live=True)
    data = next_token(scene, luck=0).data
    assert (scene.run.piece(int(data["token"])), "last" in data) == (piece, ends)


def test_nothing_is_added_after_the_end_token(scene_at):
    event = next_token(scene_at(f"text=Done.&added={END_ID}", live=True), luck=0)
    assert [problem.cause for problems in event.changes.values() for problem in problems] == [
        "ended"
    ]
