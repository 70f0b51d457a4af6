import pytest

from tpath_browser.build.cache import cached
from tpath_browser.build.errors import BuildError
from tpath_browser.build.runtime import packages, pins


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
