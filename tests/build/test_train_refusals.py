"""How `tpath train` reads its text, and what it refuses before it loads PyTorch."""

import io
import sys
import zipfile

import pytest

from tpath_browser.build import cli
from tpath_browser.build.training import command
from tpath_browser.build.training.corpus import MAIN, read_parts, read_training_text
from tpath_browser.build.training.recipe import Recipe

LINES = [f"هذه هي الجملة رقم {number} في الكتاب." for number in range(800)]
TEXT = "\n".join(LINES)


@pytest.fixture
def text(tmp_path):
    (tmp_path / "text").mkdir()
    (tmp_path / "text/book.txt").write_text(TEXT, "utf-8")
    return tmp_path / "text"


@pytest.fixture
def refusal(text, tmp_path, monkeypatch, capsys):
    """The one line that the command ends with. It must leave every file as it was."""
    monkeypatch.chdir(tmp_path)

    def everything():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    def run(*options):
        before = everything()
        monkeypatch.setattr(sys, "argv", ["tpath", "train", "--text=text", "--out=out", *options])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        (line,) = "".join(capsys.readouterr()).splitlines()
        assert stop.value.code == 1
        assert everything() == before
        return line

    return run


def word_document():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("word/document.xml", "<w:t>Text</w:t>")
    return data.getvalue()


NOT_TEXT = {
    "paper.pdf": b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n",
    "notes.docx": word_document(),
    "notes.RTF": rb"{\rtf1\ansi Text}",
    "unicode.txt": TEXT.encode("utf-16"),
    "unmarked.txt": "Habari za asubuhi".encode("utf-16-le"),
    "windows.txt": TEXT.encode("cp1256"),
}


@pytest.mark.parametrize("name", NOT_TEXT)
def test_a_file_that_is_not_text_is_named(refusal, text, name):
    (text / name).write_bytes(NOT_TEXT[name])
    assert f"{name} is not plain text in UTF-8" in refusal()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (" \n\n", "There is no text in text."),
        ("Hello", "too little text in text: 5 characters"),
        ("Hello\n" * 9000, "5 characters, without its repeated lines"),
    ],
    ids=["blank", "short", "repeated"],
)
def test_too_little_text_is_counted(refusal, text, content, message):
    (text / "book.txt").write_text(content)
    assert message in refusal()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--text absent", "There is no folder absent."),
        ("--text empty", "There is no text in empty."),
        ("--text text/book.txt", "is a file: put it in a folder"),
        ("--out full", "full already holds config.json"),
        ("--out full/config.json", "is a file"),
        ("--out full/config.json/model", "Cannot write to"),
        ("--out text/model", "outside --text"),
        ("--held-out full --out full/model", "outside --held-out"),
        ("--width 100", "multiple of 32"),
        ("--repeat book.txt", "--repeat must be"),
        ("--repeat poems=2", "--repeat names poems"),
        ("--repeat book.txt=2", "names all of the text"),
    ],
)
def test_a_mistaken_option_is_named(refusal, tmp_path, options, message):
    (tmp_path / "empty").mkdir()
    (tmp_path / "full").mkdir()
    (tmp_path / "full/config.json").write_text("mine")
    assert message in refusal(*options.split())


def test_without_pytorch_one_sentence_says_what_to_install(refusal, monkeypatch):
    monkeypatch.setattr(command, "find_spec", lambda name: name != "torch")
    assert refusal().endswith('-m pip install -e ".[train]"')


def test_what_operating_systems_leave_is_passed_over(text):
    (text / "__MACOSX").mkdir()
    for name in (".DS_Store", "Thumbs.db", "Desktop.ini", "~$ok.docx", "book.txt~", "__MACOSX/a"):
        (text / name).write_bytes(b"\xff\xfe\0")
    assert read_parts(text, []) == {MAIN: LINES}


@pytest.mark.parametrize("ending", ["\r\n", "\r", " \n\n"])
def test_the_way_a_file_was_saved_makes_no_difference(text, ending):
    (text / "book.txt").write_bytes(ending.join(LINES).encode("utf-8-sig"))
    assert read_parts(text, []) == {MAIN: LINES}


@pytest.mark.parametrize("count", [1, 4])
def test_huge_lines_are_cut_where_sentences_end(text, count):
    size = len(LINES) // count
    huge = (" ".join(LINES[start : start + size]) for start in range(0, len(LINES), size))
    (text / "book.txt").write_text("\n".join(huge), "utf-8")
    passages = read_training_text(Recipe(text))[MAIN]
    assert " ".join(passages) == " ".join(LINES)
    assert all(len(passage) <= 501 and passage.endswith(".") for passage in passages)


@pytest.mark.parametrize("gap", [" ", ""])
def test_a_huge_line_without_sentences_loses_nothing(text, gap):
    line = gap.join(map(str, range(9000)))
    (text / "book.txt").write_text(f"{TEXT}\n{line}", "utf-8")
    passages = read_parts(text, [])[MAIN]
    assert passages[: len(LINES)] == LINES
    assert gap.join(passages[len(LINES) :]) == line
    assert max(map(len, passages)) <= 500


def test_a_long_paragraph_among_ordinary_ones_stays_whole(text):
    paragraph = " ".join(LINES[:400])
    (text / "book.txt").write_text(f"{TEXT}\n{paragraph}", "utf-8")
    assert read_parts(text, []) == {MAIN: [*LINES, paragraph]}
