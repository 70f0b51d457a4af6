import zipfile
from pathlib import Path

import pytest

from tpath_browser.build.errors import BuildError
from tpath_browser.build.formats import writing
from tpath_browser.build.formats.writing import LEDGER, write_folder, write_zip

OLD = {"index.html": b"old", "data/old/a-1.bin": b"1", "runtime/same-0.bin": b"0"}
NEW = {"index.html": b"new", "data/b-2.bin": b"2", "runtime/same-0.bin": b"0"}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != LEDGER)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_rebuild_replaces_its_own_files_and_keeps_all_others(tmp_path):
    write_folder(tmp_path, OLD)
    (tmp_path / "CNAME").write_bytes(b"mine")
    (tmp_path / "data/notes.txt").write_bytes(b"mine")
    write_folder(tmp_path, NEW)
    assert contents(tmp_path) == NEW | {"CNAME": b"mine", "data/notes.txt": b"mine"}
    assert not (tmp_path / "data/old").exists()


def test_a_file_in_the_way_stops_the_build_before_it_writes_anything(tmp_path):
    (tmp_path / "index.html").write_bytes(b"my home page")
    with pytest.raises(BuildError, match=r"index\.html is in the way"):
        write_folder(tmp_path, NEW)
    assert [path.name for path in tmp_path.iterdir()] == ["index.html"]
    assert contents(tmp_path) == {"index.html": b"my home page"}


def test_a_built_file_that_someone_edited_is_theirs(tmp_path):
    write_folder(tmp_path, OLD)
    (tmp_path / "data/old/a-1.bin").write_bytes(b"edited")
    write_folder(tmp_path, NEW)
    assert contents(tmp_path) == NEW | {"data/old/a-1.bin": b"edited"}
    (tmp_path / "index.html").write_bytes(b"edited")
    with pytest.raises(BuildError, match="in the way"):
        write_folder(tmp_path, OLD)


def test_a_file_that_happens_to_match_is_not_claimed(tmp_path):
    (tmp_path / ".nojekyll").touch()
    write_folder(tmp_path, OLD | {".nojekyll": b""})
    write_folder(tmp_path, NEW)
    assert (tmp_path / ".nojekyll").exists()


def test_the_ledger_cannot_reach_outside_the_folder(tmp_path):
    write_folder(tmp_path / "out", {"a": b"precious"})
    (tmp_path / "a").write_bytes(b"precious")
    ledger = tmp_path / "out" / LEDGER
    ledger.write_text(ledger.read_text().replace('"a"', '"../a"'))
    write_folder(tmp_path / "out", NEW)
    assert (tmp_path / "a").exists()


@pytest.mark.parametrize("writes", range(4))
def test_an_interrupted_build_leaves_one_build_whole(tmp_path, monkeypatch, writes):
    write_folder(tmp_path, OLD)
    allowed = iter(range(writes))
    write_bytes = Path.write_bytes

    def write_until_interrupted(path, data):
        if next(allowed, None) is None:
            write_bytes(path, data[:1])
            raise KeyboardInterrupt
        write_bytes(path, data)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", write_until_interrupted)
        with pytest.raises(KeyboardInterrupt):
            write_folder(tmp_path, NEW)
    left = contents(tmp_path)
    assert (OLD if left["index.html"] == b"old" else NEW).items() <= left.items()
    write_folder(tmp_path, {"index.html": b"third"})
    assert contents(tmp_path) == {"index.html": b"third"}


def test_a_zip_replaces_only_a_zip_that_a_build_wrote(tmp_path):
    path = tmp_path / "out.zip"
    write_zip(path, OLD)
    write_zip(path, NEW)
    with zipfile.ZipFile(path, "a") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == NEW
        archive.writestr("syllabus.txt", "mine")
    with pytest.raises(BuildError, match="in the way"):
        write_zip(path, NEW)
    path.write_bytes(b"not a zip")
    with pytest.raises(BuildError, match="in the way"):
        writing.check_zip_is_ours(path)
