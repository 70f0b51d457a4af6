"""The student's code, what it is given, and the same trace as a file."""

import io
import json

import numpy as np
import pytest

from tests.reference import run_of
from tpath_browser.features.console.archive import write_archive
from tpath_browser.features.console.exercises import EXERCISES
from tpath_browser.features.console.interpreter import SHOWN_CHARACTERS, run_code
from tpath_browser.features.console.protocol import ranking_message, run_messages, take_message


def handed_over(scene):
    if scene.run.complete:
        scene.ranking()
    names = {}
    for message in run_messages(scene.run, scene.model.tokenizer):
        take_message(names, *message)
    take_message(names, *ranking_message(scene.run, scene.position))
    return names


def test_names_are_kept_and_the_last_value_is_shown():
    names = {}
    assert run_code("x = 'سلام'\nprint(len(x))", names) == ("4\n", 0, "")
    assert run_code("x + '!'", names).printed == "'سلام!'\n"
    assert run_code("", names) == ("", 0, "")


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ("print('kept')\n1 / 0", "line 2, in <module>\n    1 / 0"),
        ("print('kept')\nraise SystemExit(3)", "SystemExit: 3"),
        ("print('kept')\ndef f(): f()\nf()", "RecursionError"),
        ("import sys\nprint('kept')\nsys.stdout.close()\nnothing", "NameError"),
    ],
)
def test_an_error_shows_the_students_own_lines(code, named):
    printed, _, error = run_code(code, {})
    assert printed == "kept\n"
    assert named in error
    assert "interpreter.py" not in error


@pytest.mark.parametrize("code", ["x = (", "x = ‘a’", "\0", "'\ud800'", "return"])
def test_what_is_not_python_is_an_error_too(code):
    error = run_code(code, {}).error
    assert "Error" in error
    assert "ast.py" not in error


def test_a_flood_of_output_is_counted_and_not_kept():
    printed, left_out, _ = run_code("for _ in range(100_000): print('abcd')", {})
    assert (len(printed), left_out) == (SHOWN_CHARACTERS, 500_000 - SHOWN_CHARACTERS)


@pytest.mark.parametrize(
    ("link", "options"),
    [
        ("lang=en", {}),
        ("lang=ar", {"model": "arabic"}),
        ("lang=ar&source=course", {"model": "tiny"}),
        ("text=a&off=h1.1,m2", {"live": True, "model": "tiny"}),
    ],
)
def test_every_exercise_runs_and_its_own_check_holds(link, options, scene_at):
    names = handed_over(scene_at(link, **options))
    for key, exercise in EXERCISES.items():
        printed, _, error = run_code(exercise.code, names)
        assert not error
        assert printed.endswith("True\n" if "allclose" in exercise.code else "\n"), key


def test_the_console_gets_the_very_trace_that_the_page_shows(scene_at):
    scene = scene_at("text=واحد اثنان&off=h1.2,b3", live=True, model="tiny")
    names = handed_over(scene)
    assert names["trace"].off == scene.run.off
    assert np.array_equal(names["trace"].blocks[0].z, scene.trace.blocks[0].z)
    assert np.array_equal(names["trace"].ln_final, scene.trace.ln_final)
    assert names["tokenizer"].encode("واحد اثنان") == list(scene.run.ids)
    assert np.array_equal(names["logits"], scene.ranking().logits)


def test_a_prompt_that_has_not_run_gives_tokens_and_no_trace(scene_at):
    names = handed_over(scene_at("text=Not recorded خ"))
    assert names["trace"] is None
    assert names["tokens"] == ("Not", " recorded", " \\xd8", "\\xae")


def test_numpy_reads_the_archive(scene_at):
    scene, file, expected = scene_at("lang=en"), io.BytesIO(), run_of("Data")
    scene.ranking()
    names = list(write_archive(file, scene.run, scene.trace, scene.position))
    archive = np.load(io.BytesIO(file.getvalue()))
    assert archive.files == names
    assert archive["ids"].tolist() == expected["ids"]
    assert "".join(archive["tokens"]) == expected["text"]
    row = archive["blocks.5.pattern"][5, -1]
    assert row == pytest.approx(expected["last_attention_row"]["block6_head6"], abs=0.001)
    assert archive["candidate_logits"][:10] == pytest.approx(expected["top_logits"], abs=0.002)
    assert json.loads(archive["about"].item())["values"]["kind"] == "measured"
