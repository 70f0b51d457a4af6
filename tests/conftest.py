from dataclasses import replace

import pytest

from tests.tiny_model import write_tiny_model
from tpath_browser.app.link import from_link
from tpath_browser.build.models import checkpoint
from tpath_browser.build.models.prepare import DEFAULT_MODEL, prepare_model
from tpath_browser.build.pages.scenes import ready_scene
from tpath_browser.model.tokenizer import Tokenizer
from tpath_browser.model.weights import Weights
from tpath_browser.sources.manifest import Edition
from tpath_browser.sources.wire.packing import decompress


def pytest_collection_modifyitems(items):
    """The longest test starts first, so that the others run beside it."""
    items.sort(key=lambda item: item.path.name != "test_random_walk.py")


def read_weights(name):
    folder = checkpoint.locate(name)
    config = checkpoint.read_config(folder, name)
    return Weights.from_tensors(config, checkpoint.read_tensors(folder, name, config))


@pytest.fixture(scope="session")
def gpt2_model():
    return prepare_model(DEFAULT_MODEL, None, live=True)


@pytest.fixture(scope="session")
def gpt2_weights():
    return read_weights(DEFAULT_MODEL)


@pytest.fixture(scope="session")
def tokenizer(gpt2_model):
    return Tokenizer(decompress(gpt2_model.files[gpt2_model.card.tokenizer].read_bytes()))


@pytest.fixture(scope="session")
def tiny_folder(tmp_path_factory):
    return write_tiny_model(tmp_path_factory.mktemp("models") / "tiny")


@pytest.fixture(scope="session")
def tiny_weights(tiny_folder):
    return read_weights(str(tiny_folder))


@pytest.fixture(scope="session")
def scene_at(gpt2_model, tiny_folder, request):
    """scene_at("lang=ar&block=3"): the scene of a link. `live` loads the weights."""

    def make(link="", *, live=False, tiny=False, **changes):
        model = prepare_model(str(tiny_folder), None, live=True) if tiny else gpt2_model
        weights = (
            request.getfixturevalue("tiny_weights" if tiny else "gpt2_weights") if live else None
        )
        state = replace(from_link(link, "en"), live="ready" if live else "absent", **changes)
        return ready_scene(state, Edition((model.card,)), model, weights)

    return make
