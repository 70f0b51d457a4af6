from safetensors.numpy import load_file

from tpath_browser.model.parameters import model_parameters


def test_gpt2_has_its_known_count(gpt2_model):
    assert sum(model_parameters(gpt2_model.card.config).values()) == 124_439_808


def test_another_model_has_as_many_as_its_file_holds(tiny_folder, tiny_weights):
    stored = sum(tensor.size for tensor in load_file(tiny_folder / "model.safetensors").values())
    assert sum(model_parameters(tiny_weights.config).values()) == stored
