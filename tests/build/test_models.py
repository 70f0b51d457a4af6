import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from tests.conftest import read_weights
from tests.oracle import read_oracle
from tests.reference import run_of
from tests.tiny_model import write_tiny_model
from tpath_browser.app.link import fragment
from tpath_browser.build.errors import BuildError
from tpath_browser.build.models.prepare import ARABIC_MODEL, prepare_model
from tpath_browser.build.pages.scenes import built_library, linked_state, ready_scene
from tpath_browser.model.parameters import model_parameters
from tpath_browser.model.passes import forward
from tpath_browser.sources.manifest import Edition
from tpath_browser.sources.prompts import PROMPTS


def test_the_recorded_examples_fit_their_budget(gpt2_model):
    sizes = [file.stat().st_size for path, file in gpt2_model.files.items() if "example" in path]
    assert 6 <= len(gpt2_model.card.examples) <= 8
    assert sum(sizes) <= 25_000_000


def test_each_recording_gives_transformers_numbers(gpt2_model, scene_at):
    for text in gpt2_model.card.examples:
        scene, run = scene_at(fragment(text=text)), run_of(text)
        assert scene.source.origin == "recording"
        assert scene.ranking().logits[:10] == pytest.approx(run["top_logits"], abs=0.002)
        best = [int(scene.ranking(at).ids[0]) for at in range(len(run["ids"]))]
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


def test_a_lecturers_prompt_is_never_cut(tiny_folder):
    with pytest.raises(BuildError, match="has 300 tokens, but tiny takes 1 to 256"):
        prepare_model(str(tiny_folder), ["واحد", "x" * 300], live=False)


def test_a_small_model_runs_in_the_page_even_in_a_lite_edition(tiny_folder, tiny_weights):
    size = sum(model_parameters(tiny_weights.config).values())

    def kinds(**options):
        card = prepare_model(str(tiny_folder), ["واحد"], **options).card
        return card.in_page, bool(card.shards)

    assert kinds(live=False) == kinds(live=True, most_in_page=size) == (True, False)
    assert kinds(live=True, most_in_page=size - 1) == (False, True)
    assert kinds(live=False, most_in_page=0) == (False, False)


def test_the_arabic_model_in_the_page_is_its_checkpoint_unrounded(scene_at):
    scene = scene_at("text=ذهبت الطالبة إلى", model="arabic")
    expected = forward(read_weights(ARABIC_MODEL), scene.run.ids)
    np.testing.assert_allclose(scene.trace.stream, expected.stream, atol=1e-4)
    assert (scene.model.card.language, scene.run.values.compressed) == ("ar", False)


def test_the_lessons_prompts_are_recorded_beside_a_lecturers(tiny_folder):
    card = prepare_model(str(tiny_folder), ["واحد"], live=False, most_in_page=0).card
    texts = ("واحد", *PROMPTS[card.language].of_the_lesson)
    assert card.examples == ("واحد",)
    assert [list(each.ids) for each in card.recordings] == list(
        map(read_oracle(tiny_folder), texts)
    )


def test_the_arabic_model_takes_only_a_lecturers_arabic_prompts():
    prompts = ["The cat sat on the", "ذهب الطالب إلى", "كلمة " * 200]
    assert prepare_model(ARABIC_MODEL, prompts, live=False).card.examples == ("ذهب الطالب إلى",)


def test_the_arabic_page_opens_on_a_lecturers_first_prompt(tiny_folder):
    models = [
        prepare_model(name, ["ذهب الطالب إلى", "كان"], live=False)
        for name in (str(tiny_folder), ARABIC_MODEL)
    ]
    files = models[0].files | models[1].files
    library = built_library(Edition(tuple(model.card for model in models), language="ar"), files)
    scene = ready_scene(linked_state("", library, "ar"), library)
    assert b"".join(scene.pieces).decode().strip() == "ذهب الطالب إلى"
