"""Writes a build to disk without harming what is there: neither other files nor the last build."""

import hashlib
import json
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from tpath_browser.build.errors import BuildError
from tpath_browser.build.files import COMPRESSED, Content, Files, read

LEDGER = ".tpath-files.json"  # each path that a build wrote here, with the checksums it may have
_PARTIAL = ".tpath-partial"
_ZIP_MARK = b"Written by tpath build"


def write_folder(folder: Path, files: Files) -> None:
    """Adds the new files, then switches index.html, and only then removes the old files.

    Whatever index.html names carries a hash in its name, so at every moment one build is whole.
    """
    ledger = _read_ledger(folder)
    wanted = {path: _checksum(content) for path, content in files.items()}
    found = {path: _checksum_on_disk(folder / path) for path in {*wanted, *ledger}}
    ours = {path for path, checksums in ledger.items() if found[path] in checksums}
    changed = [path for path in wanted if found[path] != wanted[path]]
    for path in sorted(changed):
        if found[path] is not None and path not in ours:
            raise _in_the_way(folder / path)

    before = {path: [found[path]] for path in ours}
    _write_ledger(folder, before | {path: [found[path], wanted[path]] for path in changed})
    for path in sorted(changed, key=lambda path: (path == "index.html", "/" not in path)):
        with _replacing(folder / path, folder / _PARTIAL) as partial:
            partial.write_bytes(read(files[path]))
    for path in ours - wanted.keys():
        _remove(folder, path)
    _write_ledger(folder, {path: [wanted[path]] for path in wanted.keys() & {*ours, *changed}})


def check_zip_is_ours(path: Path) -> None:
    if not (path.exists() or path.is_symlink()):
        return
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        if archive.comment == _zip_comment(archive):
            return
    raise _in_the_way(path)


def write_zip(path: Path, files: Files) -> None:
    check_zip_is_ours(path)
    scratch = path.with_name(f".{path.name}{_PARTIAL}")
    with _replacing(path, scratch) as partial, zipfile.ZipFile(partial, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)  # dated 1980, so the same input gives the same bytes
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            method = zipfile.ZIP_STORED if name.endswith(COMPRESSED) else zipfile.ZIP_DEFLATED
            archive.writestr(entry, read(files[name]), method, compresslevel=1)
        archive.comment = _zip_comment(archive)


def _zip_comment(archive: zipfile.ZipFile) -> bytes:
    """Marks a zip as ours for as long as nobody adds to it or edits it."""
    listing = repr([(entry.filename, entry.CRC) for entry in archive.infolist()])
    return _ZIP_MARK + b" " + _checksum(listing.encode()).encode()


@contextmanager
def _replacing(target: Path, partial: Path) -> Iterator[Path]:
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield partial
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _remove(folder: Path, path: str) -> None:
    (folder / path).unlink()
    with suppress(OSError):  # a folder that still holds something stays
        for parent in PurePosixPath(path).parents[:-1]:
            (folder / parent).rmdir()


def _read_ledger(folder: Path) -> dict[str, list[str]]:
    try:
        ledger = json.loads((folder / LEDGER).read_bytes())
        return {
            path: [checksum for checksum in checksums if checksum]
            for path, checksums in ledger.items()
            if (folder / path).resolve().is_relative_to(folder.resolve())
        }
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError, AttributeError) as error:
        raise _in_the_way(folder / LEDGER) from error


def _write_ledger(folder: Path, ledger: object) -> None:
    with _replacing(folder / LEDGER, folder / _PARTIAL) as partial:
        partial.write_bytes(json.dumps(ledger, sort_keys=True, indent=0).encode())


def _checksum(content: Content) -> str:
    return hashlib.sha256(read(content)).hexdigest()


def _checksum_on_disk(path: Path) -> str | None:
    if path.is_symlink() or path.is_dir():
        return "not a file"
    return _checksum(path) if path.exists() else None


def _in_the_way(path: Path) -> BuildError:
    return BuildError(
        f"{path} is in the way, and is not as a build wrote it: move it, or choose another --out."
    )
