"""Trains a tiny model on generated text, through the command."""

import errno
import itertools
import json
import math
import os
import random
import shlex
import shutil
import signal
import sys

import numpy as np
import pytest
import torch
from tokenizers import Tokenizer
from transformers import AutoModelForCausalLM, AutoTokenizer

from tpath_browser.build import cli
from tpath_browser.build.errors import BuildError
from tpath_browser.build.models import checkpoint
from tpath_browser.build.training import trainer
from tpath_browser.build.training.corpus import MAIN, read_training_text, set_aside
from tpath_browser.build.training.learner import Learner
from tpath_browser.build.training.recipe import Recipe
from tpath_browser.build.training.tokenizing import learn_tokenizer, make_normalizer
from tpath_browser.model import gpt2
from tpath_browser.model.passes import forward
from tpath_browser.model.weights import Weights

STEPS = 24
SENTENCE = "في الصباح كتب الطالب إلى صديقه"
LINES = [
    " ".join(words) + "."
    for words in itertools.product(
        ["في الصباح", "في المساء", "بعد الظهر", "قبل الفجر", "يوم الجمعة", "كل ليلة"],
        ["كتب", "ذهب", "نظر", "تحدث", "رجع", "استمع", "أشار"],
        ["الطالب", "المعلم", "الطبيب", "الكاتب", "الفلاح", "التاجر", "القائد"],
        ["إلى صديقه", "إلى أخيه", "إلى جاره", "إلى أبيه", "إلى الملك", "إلى الضيف"],
    )
]
random.Random(0).shuffle(LINES)
FILES = {"config.json", "learning.json", "model.safetensors", "tokenizer.json"}


def train(text, out, *options):
    """The exit status. Later options replace earlier ones."""
    tiny = f"--blocks 1 --width 32 --vocabulary 400 --steps {STEPS} --repeat extra.txt=2".split()
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as stop:
        patch.setattr(sys, "argv", ["tpath", "train", f"--text={text}", f"--out={out}", *tiny])
        sys.argv += options
        cli.main()
    return stop.value.code


def before_step(patch, number, action):
    learn = Learner.learn

    def watched(self, rows, step, spent):
        if step == number:
            action()
        return learn(self, rows, step, spent)

    patch.setattr(Learner, "learn", watched)


def ctrl_c(*_):
    signal.raise_signal(signal.SIGINT)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def moments(folder):
    found = json.loads((folder / "learning.json").read_bytes())["moments"]
    return [moment | {"seconds": None} for moment in found]


@pytest.fixture(scope="module", autouse=True)
def one_thread_and_usual_ctrl_c():
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(torch.accelerator, "current_accelerator", lambda *_, **__: None)  # repeatable
        yield
    signal.signal(signal.SIGINT, handler)
    torch.set_num_threads(threads)


@pytest.fixture(scope="module")
def text(tmp_path_factory):
    folder = tmp_path_factory.mktemp("text")
    (folder / "book.txt").write_text("\n".join(LINES), "utf-8")
    stretched = (line.replace("ال", "الـ") for line in LINES[:400])  # the same lines again
    (folder / "extra.txt").write_text("\n".join(stretched), "utf-8")
    return folder


@pytest.fixture(scope="module")
def batches():
    return []


@pytest.fixture(scope="module")
def trained(text, batches, tmp_path_factory):
    out, learn = tmp_path_factory.mktemp("trained"), Learner.learn
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Learner, "learn", lambda *args: batches.append(args[1]) or learn(*args))
        assert train(text, out) == 0
    return out


@pytest.fixture(scope="module")
def interrupted(text, tmp_path_factory):
    """A run that got Ctrl+C in its third step, and again while it saved."""
    out = tmp_path_factory.mktemp("interrupted")
    with pytest.MonkeyPatch.context() as patch:
        before_step(patch, 2, ctrl_c)
        patch.setattr(os, "fsync", ctrl_c)
        assert train(text, out) == 1
    return out


@pytest.fixture
def unfinished(interrupted, tmp_path):
    return shutil.copytree(interrupted, tmp_path / "out")


@pytest.fixture(scope="module")
def trained_tokenizer(trained):
    return Tokenizer.from_file(str(trained / "tokenizer.json"))


def test_the_loss_falls_from_that_of_guessing(trained, trained_tokenizer):
    losses = [moment["held_out_loss"]["."] for moment in moments(trained)]
    assert losses[0] == pytest.approx(math.log(trained_tokenizer.get_vocab_size()), abs=0.1)
    assert losses == sorted(losses, reverse=True)
    assert losses[-1] < losses[0] - 1


def test_the_learning_is_recorded_at_powers_of_two(trained):
    assert contents(trained).keys() == FILES | {"tokenizer_config.json"}
    assert [moment["step"] for moment in moments(trained)] == [0, 1, 2, 4, 8, 16, STEPS]
    for moment in moments(trained):
        assert moment["held_out_loss"].keys() == {".", "extra.txt"}
        assert [len(prompt["guesses"]) for prompt in moment["prompts"]] == [5, 5, 5]
        assert all(prompt["sample"] for prompt in moment["prompts"])


def test_no_held_out_line_is_trained_on(text, trained, trained_tokenizer, batches):
    recipe, normalise = Recipe(text, repeats={"extra.txt": 2}), trained_tokenizer.normalizer
    parts = set_aside(recipe, read_training_text(recipe), normalise.normalize_str).held_out
    held_out = {normalise.normalize_str(line) for lines in parts.values() for line in lines}
    rows = trained_tokenizer.decode_batch(torch.cat(batches).tolist(), skip_special_tokens=False)
    read = {line for row in rows for line in row.split("<|endoftext|>")}
    assert len(parts[MAIN]) == len(LINES) // 40
    assert read & {f" {line}" for line in LINES} == {f" {line}" for line in LINES} - held_out


def test_transformers_and_the_page_agree_on_the_model(trained, trained_tokenizer):
    ids = trained_tokenizer.encode(SENTENCE).ids
    assert AutoTokenizer.from_pretrained(trained)(SENTENCE).input_ids == ids
    with torch.no_grad():
        theirs = AutoModelForCausalLM.from_pretrained(trained)(torch.tensor([ids])).logits[0]
    config = checkpoint.read_config(trained, "ours")
    weights = Weights.from_tensors(config, checkpoint.read_tensors(trained, "ours", config))
    ours = gpt2.logits(weights, forward(weights, ids).blocks[-1].resid_post)
    np.testing.assert_allclose(ours, theirs.numpy(), atol=1e-4)


@pytest.mark.parametrize(
    "typed",
    [
        "فِي الصَّبَاحِ كَتَبَ الطَّالِبُ إِلَى صَدِيقِهِ",
        "في الصبـــاح كتـب الطالب إلى صديقه",
        "ﻓﻲ ﺍﻟﺼﺒﺎﺡ ﻛﺘﺐ ﺍﻟﻄﺎﻟﺐ ﺇﻟﻰ ﺻﺪﻳﻘﻪ",
        "فی الصباح کتب الطالب إلى صدیقه",
        "\u202bفي\u200f الصباح\u200c كتب\u00a0الطالب \u200e إلى صديقه\u202c\ufeff ",
        "في الصباح كتب الطالب ا\u0655لى صديقه",
    ],
)
def test_all_ways_of_typing_a_sentence_give_the_same_tokens(trained, trained_tokenizer, typed):
    ids = trained_tokenizer.encode(SENTENCE).ids
    assert trained_tokenizer.decode(ids) == f" {SENTENCE}"
    assert trained_tokenizer.encode(typed).ids == ids
    assert AutoTokenizer.from_pretrained(trained)(typed).input_ids == ids


@pytest.mark.parametrize(
    "sentence",
    [
        "کوئی لڑکی آج بڑے ٹیلے پر نہیں گئی، وہ گھر آئے گی۔",
        "بچه\u200cها کتاب\u200cهای ژاله را می\u200cخوانند و مسئلهٔ پاییز را می\u200cگویند.",
        "Ng'ombe wa Mzee Juma wanakula nyasi ng’ambo ya mto.",
    ],
    ids=["Urdu", "Persian", "Swahili"],
)
def test_another_language_keeps_its_own_letters(sentence):
    normalizer = make_normalizer([sentence])
    tokenizer = learn_tokenizer([normalizer.normalize_str(sentence)] * 5, normalizer, 400)
    for typed in (sentence, sentence.replace("ی", "ي").replace("ک", "ك")):
        assert tokenizer.decode(tokenizer.encode(typed).ids) == f" {sentence}"


def test_a_run_that_is_stopped_and_then_killed_ends_as_an_unbroken_one(
    text, trained, unfinished, tmp_path, monkeypatch, capsys
):
    killed = tmp_path / "killed"

    def keep_what_a_kill_would_leave():
        shutil.copytree(unfinished, killed)
        (killed / "unfinished.pt.part").write_bytes(b"half a save")
        ctrl_c()

    with monkeypatch.context() as patch:
        patch.setattr(trainer, "SAVE_SECONDS", -1)
        before_step(patch, 5, keep_what_a_kill_would_leave)
        assert train(text, unfinished) == 1
    assert train(text, killed) == 0
    said = capsys.readouterr().err
    assert "Going on from step 3." in said
    assert "Going on from step 5." in said
    assert contents(killed).keys() == contents(trained).keys()
    assert contents(killed)["model.safetensors"] == contents(trained)["model.safetensors"]
    assert moments(killed) == moments(trained)


def test_a_run_goes_on_with_another_budget_and_ends_despite_a_late_ctrl_c(
    text, unfinished, monkeypatch
):
    before_step(monkeypatch, 4, ctrl_c)
    assert train(text, unfinished, "--steps=5") == 0
    assert [moment["step"] for moment in moments(unfinished)] == [0, 1, 2, 4, 5]


@pytest.mark.parametrize(
    ("option", "message"),
    [("--steps=2", "this budget is spent"), ("--width=64", "with other options")],
)
def test_a_run_is_kept_from_options_that_would_spoil_it(text, unfinished, option, message, capsys):
    before = contents(unfinished)
    assert train(text, unfinished, option) == 1
    said = capsys.readouterr().err
    assert message in said
    assert f"--steps {STEPS} --blocks 1 --width 32" in said
    assert contents(unfinished) == before


def test_a_full_disk_is_named_and_spares_the_last_save(text, unfinished, monkeypatch, capsys):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = contents(unfinished)["unfinished.pt"]
    monkeypatch.setattr(os, "fsync", full)
    assert train(text, unfinished, "--steps=4") == 1
    assert "No space left on device" in capsys.readouterr().err
    assert contents(unfinished)["unfinished.pt"] == before


@pytest.mark.parametrize("length", [0, 1, 5000])
def test_a_damaged_save_is_named(text, unfinished, length, capsys):
    os.truncate(unfinished / "unfinished.pt", length)
    assert train(text, unfinished) == 1
    assert "unfinished.pt is damaged" in capsys.readouterr().err


def test_ctrl_c_before_the_first_step_leaves_out_free(text, tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "learn_tokenizer", ctrl_c)
    assert train(text, tmp_path) == 130
    assert contents(tmp_path) == {}


def test_holding_out_everything_is_refused(text, tmp_path, capsys):
    assert train(text, tmp_path, f"--held-out={text}") == 1
    assert "has no text left" in capsys.readouterr().err


def test_one_line_and_one_step_still_give_a_model(tmp_path):
    (tmp_path / "text").mkdir()
    (tmp_path / "text/book.txt").write_text(" ".join(LINES), "utf-8")
    (tmp_path / "text/extra.txt").write_text(SENTENCE, "utf-8")
    assert train(tmp_path / "text", tmp_path / "new/model", "--steps=1") == 0
    assert contents(tmp_path / "new/model").keys() > FILES
    assert [moment["step"] for moment in moments(tmp_path / "new/model")] == [0, 1]


def test_the_advice_for_a_pytorch_model_bin_works(trained, tmp_path, monkeypatch):
    old = shutil.copytree(trained, tmp_path / "old", ignore=shutil.ignore_patterns("model.*"))
    model = AutoModelForCausalLM.from_pretrained(trained)
    torch.save(model.state_dict(), old / "pytorch_model.bin")
    config = checkpoint.read_config(old, "old")
    with pytest.raises(BuildError, match=r"pytorch_model\.bin") as error:
        checkpoint.read_tensors(old, "old", config)

    _, _, code, *arguments = shlex.split(str(error.value).splitlines()[-1])
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["-c", *arguments])
    exec(code, {})
    np.testing.assert_equal(
        checkpoint.read_tensors(tmp_path / "converted", "converted", config),
        checkpoint.read_tensors(trained, "ours", config),
    )
    assert (tmp_path / "converted/tokenizer.json").exists()
