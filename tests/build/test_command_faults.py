"""What the commands say when something around them goes wrong."""

import ast
import http.client
import json
import os
import runpy
import signal
import subprocess
import sys
import threading
from importlib.metadata import requires
from pathlib import Path

import huggingface_hub.constants
import pytest
from packaging.requirements import Requirement

from tpath_browser.build import cli, commands
from tpath_browser.build.course import Course
from tpath_browser.build.errors import BuildError
from tpath_browser.build.models import checkpoint
from tpath_browser.build.paths import PACKAGE, ROOT
from tpath_browser.build.runtime import licences
from tpath_browser.build.server import Server

CTRL_C_AT_IMPORT = """
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
module = sys.argv.pop(1)
sys.addaudithook(
    lambda event, args: event == "import" and args[0] == module and signal.raise_signal(2)
)
from tpath_browser.build.cli import main
main()
"""


@pytest.mark.skipif(os.name != "posix", reason="Windows reports a signal differently")
@pytest.mark.parametrize(
    "module", ["typer", "numpy", pytest.param("torch", marks=pytest.mark.slow)]
)
def test_ctrl_c_while_a_command_loads_ends_it_quietly(module, tmp_path):
    (tmp_path / "text").mkdir()
    (tmp_path / "text/a.txt").write_text("".join(f"line {n}\n" for n in range(3000)))
    arguments = [module, "train", "--text", "text", "--out", "model"]
    result = subprocess.run(
        [sys.executable, "-c", CTRL_C_AT_IMPORT, *arguments],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(PACKAGE.parent)},
        capture_output=True,
    )
    assert (result.returncode, result.stderr) == (-signal.SIGINT, b"")


@pytest.mark.parametrize("command", ["build", "serve"])
@pytest.mark.parametrize(
    ("has_file", "options", "course", "message"),
    [
        (True, [], Course(), "course.toml is not used: add --course course.toml to use it.\n"),
        (True, ["--course", "course.toml"], Course(language="en"), ""),
        (False, [], Course(), ""),
    ],
)
def test_an_unused_course_file_is_mentioned(
    command, has_file, options, course, message, tmp_path, monkeypatch, capsys
):
    def interrupt(plan):
        assert plan.course == course
        raise KeyboardInterrupt

    if has_file:
        (tmp_path / "course.toml").write_text('language = "en"')
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(commands, "build", interrupt)
    monkeypatch.setattr(sys, "argv", ["tpath", command, *options])
    with pytest.raises(SystemExit) as stop:
        cli.main()
    assert (stop.value.code, capsys.readouterr().err) == (130, message)


def test_a_server_whose_cache_is_deleted_says_so_once(tmp_path, capsys):
    def status(name):
        connection = http.client.HTTPConnection("127.0.0.1", server.server_port)
        connection.request("GET", f"/{name}")
        with connection.getresponse() as response:
            response.read()
        connection.close()
        return response.status

    shard = tmp_path / "shard"
    shard.write_text("weights")
    with Server({"index.html": b"page", "shard.bin": shard}) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        assert status("shard.bin") == 200
        shard.unlink()
        assert [status(name) for name in ("shard.bin", "shard.bin", "")] == [503, 503, 200]
        server.shutdown()
    (line,) = capsys.readouterr().err.splitlines()
    assert "cache: stop the server and start it again" in line


def test_an_old_python_gets_as_far_as_the_message(monkeypatch):
    path = ROOT / "scripts/environment.py"
    for script in (path, path.with_name("run.py"), path.with_name("test.py")):
        ast.parse(script.read_bytes(), feature_version=(3, 8))
    environment = runpy.run_path(str(path))
    assert environment["run"].__annotations__["cwd"] == "Path | None"  # 3.9 cannot evaluate it
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"Python 3\.11 or newer"):
        patch.setattr(sys, "version_info", (3, 9, 6))
        environment["prepare"]()


def test_a_models_own_licence_is_shipped(tmp_path, monkeypatch):
    assert checkpoint.licence_text(tmp_path) == ""
    (tmp_path / "LICENSE.md").write_text("\ufeffرخصة\n", "utf-8")
    (tmp_path / "NOTICE").write_text("By us.")
    own = checkpoint.licence_text(tmp_path)
    assert own == "رخصة\n\nBy us."

    (tmp_path / "third-party.txt").touch()
    monkeypatch.setattr(licences, "cached", lambda *_: tmp_path)
    text = licences.licences({"Ours": own, "Bare": ""})
    assert f"\nOurs\n{'=' * 79}\n\n{own}\n" in text
    assert "\nBare\n" not in text


@pytest.fixture
def fetched(tmp_path, monkeypatch):
    """The hub's cache with all of a model in it. Going to the hub itself fails."""

    def no_network(*args, **options):
        raise ConnectionError

    commit, files = "a" * 40, ["config.json", "model.safetensors", "LICENSE"]
    repository = tmp_path / "models--us--ours"
    tree = {"format_version": 1, "files": {name: {"size": 0, "blob_id": commit} for name in files}}
    written = {"refs/main": commit, f"trees/{commit}.json": json.dumps(tree)}
    for name, text in (written | {f"snapshots/{commit}/{name}": "" for name in files}).items():
        (repository / name).parent.mkdir(parents=True, exist_ok=True)
        (repository / name).write_text(text)
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", no_network)
    return repository / "snapshots" / commit


def test_a_model_that_is_already_here_is_found_in_silence(fetched, capsys):
    assert checkpoint.locate("us/ours") == fetched.resolve()
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("missing", ["model.safetensors", "LICENSE", "../../trees/*"])
def test_half_a_download_is_fetched_again(fetched, missing):
    next((fetched / Path(missing).parent).glob(Path(missing).name)).unlink()
    with pytest.raises(BuildError, match="Cannot fetch us/ours"):
        checkpoint.locate("us/ours")


def test_numpy_may_be_a_release_that_has_wheels_for_python_3_15():
    needs = map(Requirement, requires("transformer-path"))
    assert "2.6.0" in next(need for need in needs if need.name == "numpy").specifier
