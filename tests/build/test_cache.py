import os
import shutil
from pathlib import Path

import pytest

from tpath_browser.build import cache
from tpath_browser.build.cache import cached
from tpath_browser.build.errors import BuildError
from tpath_browser.build.models import prepare
from tpath_browser.build.runtime import bytecode, fonts, harfbuzz, licences, packages, parts, pins
from tpath_browser.model import equations, gpt2, weights


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TPATH_CACHE", str(tmp_path))


def test_a_step_runs_once_for_each_key():
    made = []
    folders = [cached("Step", key, made.append) for key in (["ab", "c"], ["a", "bc"], [b"ab", "c"])]
    assert len(made) == 2
    assert folders[0] == folders[2] != folders[1]


def test_an_interrupted_step_leaves_nothing(tmp_path):
    def interrupt(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached("Step", [], interrupt)
    assert list(tmp_path.iterdir()) == []


def test_of_two_builds_at_once_the_first_to_finish_wins():
    def lose_the_race(folder):
        (folder / "slow").touch()
        cached("Step", [], lambda other: (other / "fast").touch())

    assert [path.name for path in cached("Step", [], lose_the_race).iterdir()] == ["fast"]


SHARDS = {"first": b"1234", "more/second": b"5678"}


def write_shards(folder):
    (folder / "more").mkdir()
    for name, data in SHARDS.items():
        (folder / name).write_bytes(data)


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def overwrite(folder):
    (folder / "first").write_bytes(b"4321")
    os.utime(folder / "first", (1, 1))  # the clock may not have moved since the step ran


def never(folder):
    pytest.fail("The step ran again.")


DAMAGE = {
    "a file deleted": lambda folder: (folder / "more/second").unlink(),
    "a file cut short": lambda folder: (folder / "first").write_bytes(b"12"),
    "a file changed": overwrite,
    "a file renamed": lambda folder: (folder / "first").rename(folder / "third"),
    "a file added": lambda folder: (folder / ".DS_Store").touch(),
    "all files deleted": shutil.rmtree,
    "the record deleted": lambda folder: (folder.parent / "record.json").unlink(),
    "the record cut short": lambda folder: (folder.parent / "record.json").write_text('{"fi'),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_step_is_done_again(damage, tmp_path):
    DAMAGE[damage](cached("Step", [], write_shards))
    assert contents(cached("Step", [], write_shards)) == SHARDS
    assert contents(cached("Step", [], never)) == SHARDS
    assert len(list(tmp_path.iterdir())) == 1


def test_a_warm_build_reads_no_file_of_a_step(monkeypatch):
    folder = cached("Step", [], write_shards)
    monkeypatch.setattr(cache, "_checksum", lambda path: pytest.fail(f"{path} was read."))
    assert cached("Step", [], never) == folder


def test_a_copied_cache_is_still_good(tmp_path, tmp_path_factory, monkeypatch):
    cached("Step", [], write_shards)
    copy = shutil.copytree(tmp_path, tmp_path_factory.mktemp("copy") / "cache")
    for path in copy.rglob("*"):
        os.utime(path, (1, 1))
    monkeypatch.setenv("TPATH_CACHE", str(copy))
    assert contents(cached("Step", [], never)) == SHARDS


def test_of_two_builds_that_mend_a_step_the_first_to_finish_wins():
    def lose_the_race(folder):
        (folder / "slow").touch()
        cached("Step", [], write_shards)

    overwrite(cached("Step", [], write_shards))
    assert contents(cached("Step", [], lose_the_race)) == SHARDS


@pytest.mark.parametrize(
    ("module", "step"),
    [
        (bytecode, bytecode._compiler),
        (fonts, lambda: fonts.build_fonts("", inline=False)),
        (harfbuzz, harfbuzz.lettering_files.__wrapped__),
        (licences, lambda: licences.licences([])),
        (parts, lambda: parts.build_runtime({}, streamed=True)),
    ],
)
def test_a_runtime_step_is_keyed_by_the_code_that_it_imports(module, step, monkeypatch):
    def show_key(step, key, make):
        raise LookupError(*key)

    monkeypatch.setattr(module, "cached", show_key)
    with pytest.raises(LookupError) as shown:
        step()
    for used in (module, pins, packages):
        assert Path(used.__file__).read_bytes() in shown.value.args


def test_every_step_of_a_model_is_keyed_by_the_forward_pass(tiny_folder, monkeypatch):
    keys = []
    monkeypatch.setattr(prepare, "cached", lambda *step: keys.append(step[1]) or cached(*step))
    prepare.prepare_model(str(tiny_folder), None, live=True, most_in_page=0)
    code = {Path(module.__file__).read_bytes() for module in (equations, gpt2, weights)}
    assert len(keys) > 3 and all(code <= set(key) for key in keys)


def test_the_pinned_pyodide_keeps_its_guard_for_ios():
    """Without it, WebKit's bug 293113 crashes the tab on some versions of iOS 18."""
    assert b"/iPad|iPhone|iPod/" in pins.PYODIDE.files()["pyodide.asm.mjs"]


@pytest.mark.parametrize("package", [pins.IDIOMORPH, pins.HTPY])
def test_a_download_that_is_not_the_pinned_one_is_refused(package, monkeypatch, tmp_path):
    monkeypatch.setattr(packages, "_download", lambda *args: (args[-1] / "file").write_text("?"))
    with pytest.raises(BuildError, match="pinned checksum"):
        package.archive()
    assert list(tmp_path.iterdir()) == []


def test_a_missing_tool_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BuildError, match=r"needs Node\.js 20"):
        pins.IDIOMORPH.archive()


def test_a_missing_network_is_named(monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    with pytest.raises(BuildError, match="Could not download htpy: check the network"):
        pins.HTPY.archive()
