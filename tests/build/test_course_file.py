import pytest

from tpath_browser.build.course import Course, read_course
from tpath_browser.build.errors import BuildError

CLEAN = '''\
title.ar = "مقرر اللغة"
title.en = "Language <course>"
language = "ar"
prompts = ["ذهب الطالب إلى", """Two
lines"""]
'''
COURSE = Course(
    {"ar": "مقرر اللغة", "en": "Language <course>"}, "ar", ("ذهب الطالب إلى", "Two\nlines")
)


def read(tmp_path, data):
    path = tmp_path / "course.toml"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_course(path)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r").rstrip(),
        CLEAN.replace("title.ar", "Title.AR").replace("title.", "Title.").replace('"ar"', '" AR"'),
    ],
)
def test_the_way_a_file_was_saved_makes_no_difference(tmp_path, saved):
    assert read(tmp_path, saved) == COURSE


def test_one_title_serves_both_languages(tmp_path):
    assert read(tmp_path, 'title = "NLP"') == Course({"ar": "NLP", "en": "NLP"})


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (CLEAN.encode("utf-16"), "save it again as UTF-8"),
        (CLEAN.encode("cp1256"), "save it again as UTF-8"),
        ('language = "ar"\ntitle = “NLP”', "line 2"),
        ('promts = ["a"]', "`promts`; did you mean prompts"),
        ('title.fr = "a"', "`title.fr`"),
        ('title = "a"\nTITLE = "b"', "`TITLE` is set twice"),
        ('[title]\nar = "a"\nlanguage = "en"', "`language` must come before"),
        ("title = 3", "`title` must be some text"),
        ('title = "a\\b"', "control character"),
        ('language = "fr"', "`language` must be"),
        ('prompts = "a"', "`prompts` must be a list"),
        ('prompts = ["a", " "]', "item 2 of `prompts`"),
        ('prompts = ["a", "b", "a"]', "item 3 of `prompts` repeats item 1"),
        ("", "sets none of"),
    ],
)
def test_a_mistake_names_its_key_or_line(tmp_path, saved, message):
    with pytest.raises(BuildError, match=message) as error:
        read(tmp_path, saved)
    assert "course.toml" in str(error.value)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("title = “NLP”", 'U+201C LEFT DOUBLE QUOTATION MARK (“); type "'),
        ("title = «مقرر»", "U+00AB LEFT-POINTING DOUBLE ANGLE QUOTATION MARK"),
        ('title = "NLP”', "U+201D RIGHT DOUBLE QUOTATION MARK"),
        ('prompts = ["a”, "b"]', "U+201D RIGHT DOUBLE QUOTATION MARK"),
        ('prompts = ["قال «نعم»، ثم"، "ذهب"]', "U+060C ARABIC COMMA (،); type ,"),
        ('prompts = ["ذهب"\u200f, "جاء"]', "U+200F RIGHT-TO-LEFT MARK, which cannot be seen"),
        ('\u202btitle = "مقرر"', "U+202B RIGHT-TO-LEFT EMBEDDING, which cannot be seen"),
        ('title =\u00a0"NLP"', "U+00A0 NO-BREAK SPACE, which cannot be seen, at column 8"),
    ],
)
@pytest.mark.parametrize("ending", ["", "\r\n"])
def test_a_character_that_only_looks_right_is_named(tmp_path, line, ending, message):
    with pytest.raises(BuildError) as error:
        read(tmp_path, f'language = "ar"\n{line}{ending}')
    assert f"line 2 has {message}" in str(error.value)


def test_punctuation_within_a_text_is_neither_changed_nor_blamed(tmp_path):
    assert read(tmp_path, 'prompts = ["“نعم”، قال"]').prompts == ("“نعم”، قال",)
    with pytest.raises(BuildError, match="Unclosed array"):
        read(tmp_path, 'prompts = ["“نعم”، قال" "ثم"]')
