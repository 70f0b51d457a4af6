import json

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer

from tests.reference import run_of
from tests.tiny_model import write_tiny_model
from tpath_browser.app.link import fragment
from tpath_browser.build.errors import BuildError
from tpath_browser.build.models.prepare import prepare_model


def test_the_recorded_examples_fit_their_budget(gpt2_model):
    sizes = [file.stat().st_size for path, file in gpt2_model.files.items() if "example" in path]
    assert 6 <= len(gpt2_model.card.examples) <= 8
    assert sum(sizes) <= 25_000_000


def test_each_recording_gives_transformers_numbers(gpt2_model, scene_at):
    for example in gpt2_model.card.examples:
        scene, run = scene_at(fragment(text=example.text)), run_of(example.text)
        assert scene.run.origin == "recording"
        assert scene.ranking().logits[:10] == pytest.approx(run["top_logits"], abs=0.002)
        best = [int(scene.ranking(at).ids[0]) for at in range(len(example.ids))]
        assert best == run["best_id_at_each_position"]
        row = scene.trace.blocks[5].pattern[5, -1]
        assert row == pytest.approx(run["last_attention_row"]["block6_head6"], abs=0.002)


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"model_type": "llama"}, "llama"),
        ({"activation_function": "relu"}, "activation_function = relu"),
        ({"activation_function": "gelu"}, "activation_function = gelu,"),
        ({"scale_attn_by_inverse_layer_idx": True}, "scale_attn_by_inverse_layer_idx"),
        ({"tie_word_embeddings": False}, "tie_word_embeddings"),
        ({"n_head": 7}, "n_head"),
        ({"n_layer": 4}, "h.3.ln_1.weight"),
        ({"n_layer": 2}, "h.2"),
        ({"n_embd": "wide"}, "n_embd"),
        ({"n_embd": 16000}, "limit"),
        ({"vocab_size": 260}, "vocab_size"),
    ],
)
def test_what_would_run_wrongly_is_refused_by_name(settings, named, tmp_path):
    with pytest.raises(BuildError, match=named):
        prepare_model(str(write_tiny_model(tmp_path, **settings)), None, live=False)


def test_an_output_layer_of_its_own_is_refused(tmp_path):
    path = write_tiny_model(tmp_path) / "model.safetensors"
    tensors = load_file(path)
    save_file(tensors | {"lm_head.weight": np.zeros_like(tensors["transformer.wte.weight"])}, path)
    with pytest.raises(BuildError, match="lm_head"):
        prepare_model(str(tmp_path), None, live=False)


def test_a_tokenizer_that_normalises_is_refused(tmp_path):
    path = write_tiny_model(tmp_path) / "tokenizer.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"normalizer": {"type": "NFKC"}}))
    with pytest.raises(BuildError, match="normalizer"):
        prepare_model(str(tmp_path), None, live=False)


def test_vocabulary_files_saved_on_windows_give_the_same_tokenizer(tmp_path, tiny_folder):
    single = write_tiny_model(tmp_path) / "tokenizer.json"
    model = json.loads(single.read_bytes())["model"]
    single.unlink()
    merges = "\r\n".join(["#version: 0.2", *map(" ".join, model["merges"]), ""])
    (tmp_path / "merges.txt").write_bytes(merges.encode("utf-8-sig"))
    (tmp_path / "vocab.json").write_text(json.dumps(model["vocab"]), "utf-8-sig")
    ours, clean = (prepare_model(str(f), ["واحد"], live=False) for f in (tmp_path, tiny_folder))
    assert ours.card.tokenizer == clean.card.tokenizer


def test_a_tokenizer_saved_by_the_newest_library_is_the_same(tmp_path, tiny_folder):
    path = str(write_tiny_model(tmp_path) / "tokenizer.json")
    Tokenizer.from_file(path).save(path)
    ours, clean = (prepare_model(str(f), ["واحد"], live=False) for f in (tmp_path, tiny_folder))
    assert ours.card.tokenizer == clean.card.tokenizer


def test_a_lecturers_prompt_is_never_cut(tiny_folder):
    with pytest.raises(BuildError, match="has 300 tokens, but tiny takes 1 to 256"):
        prepare_model(str(tiny_folder), ["واحد", "x" * 300], live=False)
