from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from tests import tiny_model
from tpath_browser.app.events import make_program
from tpath_browser.app.state import State
from tpath_browser.build.cache import cached, code_of
from tpath_browser.build.models import checkpoint
from tpath_browser.build.models.o200k import prepare_o200k
from tpath_browser.build.models.prepare import ARABIC_MODEL, DEFAULT_MODEL, prepare_model
from tpath_browser.build.pages.scenes import built_library, linked_state, ready_scene
from tpath_browser.features.registry import FEATURES
from tpath_browser.model.tokenizer import Tokenizer
from tpath_browser.model.weights import Weights
from tpath_browser.sources.engine import Engine
from tpath_browser.sources.manifest import Edition
from tpath_browser.sources.wire.packing import decompress

pytest_plugins = ["tests.fast_run"]

settings.register_profile("repeatable", derandomize=True, deadline=None)
settings.load_profile("repeatable")


def pytest_collection_modifyitems(items):
    """The longest test starts first, so that the others run beside it."""
    items.sort(key=lambda item: item.path.name != "test_random_walk.py")


def read_weights(name):
    folder = checkpoint.locate(name)
    config = checkpoint.read_config(folder, name)
    return Weights.from_tensors(config, checkpoint.read_tensors(folder, name, config))


@pytest.fixture(scope="session")
def gpt2_folder(pytestconfig):
    if pytestconfig.getoption("fast"):  # `scene_at` asks for it only once its test has begun
        pytest.skip("GPT-2 is only in a full run")
    return checkpoint.locate(DEFAULT_MODEL)


@pytest.fixture(scope="session")
def gpt2_model(gpt2_folder):
    return prepare_model(DEFAULT_MODEL, None, live=True)


@pytest.fixture(scope="session")
def gpt2_weights(gpt2_folder):
    return read_weights(DEFAULT_MODEL)


@pytest.fixture(scope="session")
def tokenizer(gpt2_model):
    return Tokenizer(decompress(gpt2_model.files[gpt2_model.card.tokenizer].read_bytes()))


@pytest.fixture(scope="session")
def tiny_folder():
    """It lies in the build's cache, so that what is built from it is kept too. Do not change it."""
    key = [Path(tiny_model.__file__).read_bytes(), *code_of(checkpoint.tensor_shapes)]
    return (
        cached("Writing a tiny model", key, lambda to: tiny_model.write_tiny_model(to / "tiny"))
        / "tiny"
    )


@pytest.fixture(scope="session")
def tiny_weights(tiny_folder):
    return read_weights(str(tiny_folder))


@pytest.fixture(scope="session")
def prepared(request):
    """prepared("gpt2"), "arabic" or "tiny". The tiny model stands in for a large one."""

    @cache
    def prepare(name):
        if name == "gpt2":
            return request.getfixturevalue("gpt2_model")
        if name == "tiny":
            folder = str(request.getfixturevalue("tiny_folder"))
            return prepare_model(folder, None, live=True, most_in_page=0)
        return prepare_model(ARABIC_MODEL, None, live=True)

    return prepare


@pytest.fixture(scope="session")
def library_of(request, prepared):
    """library_of("gpt2"), "arabic" or "tiny": an edition with that model first. `live` loads it."""

    @cache
    def library(name):
        models = [prepared(each) for each in dict.fromkeys((name, "arabic"))]
        o200k = prepare_o200k()
        files = {path: file for model in models for path, file in model.files.items()}
        edition = Edition(tuple(model.card for model in models), "o200k", o200k.cuts)
        return built_library(edition, files | {"o200k": o200k.file})

    def make(name, *, live=False):
        backend = library(name).model(None).live.backend
        if live and name != "arabic" and backend.engine is None:
            backend.engine = Engine(request.getfixturevalue(f"{name}_weights"))
        return library(name)

    return make


@pytest.fixture(scope="session")
def program_of(library_of):
    """program_of("tiny"): what `update` takes, for the edition with that model first."""
    return cache(lambda name: make_program(library_of(name), FEATURES, "en"))


@pytest.fixture(scope="session")
def scene_at(library_of):
    """scene_at("lang=ar&block=3"): the scene of a link. `live` loads a large model's weights."""

    def make(link="", *, live=False, model="gpt2"):
        library = library_of(model, live=live)
        state = linked_state(link, library, "en")
        if live and state.live == "absent":
            state |= {State.live: "ready"}
        return ready_scene(state, library)

    return make
