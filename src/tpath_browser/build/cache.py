"""The build's cache: a step runs once for each input, and several builds may share it."""

import ast
import hashlib
import json
import os
import re
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

from tpath_browser.build.errors import BuildError
from tpath_browser.build.paths import PACKAGE
from tpath_browser.build.progress import showing

# An entry of the cache is a folder that holds these two.
_FILES = "files"
_RECORD = "record.json"  # each file's size, time and checksum, by its path


def cache_folder() -> Path:
    return Path(os.environ.get("TPATH_CACHE") or platformdirs.user_cache_path("tpath")).resolve()


def cached(step: str, key: Iterable[str | bytes], make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills for this key. It appears whole, and is made again if damaged."""
    name = re.sub(r"[^a-z0-9]+", "-", step.lower())[:40].strip("-")
    entry = cache_folder() / f"{name}-{_digest([_FILES, _RECORD, step, *key])}"
    if _is_whole(entry):
        return entry / _FILES
    try:
        entry.parent.mkdir(parents=True, exist_ok=True)
        scratch = tempfile.TemporaryDirectory(prefix="unfinished-", dir=entry.parent)
    except OSError as error:
        raise BuildError(
            f"Cannot write to the cache {entry.parent} ({error.strerror}); "
            "set TPATH_CACHE to another folder."
        ) from error
    with scratch, showing(f"{step} (its cached copy is damaged)" if entry.exists() else step):
        draft = Path(scratch.name, "draft")
        (draft / _FILES).mkdir(parents=True)
        make(draft / _FILES)
        _write_record(draft)
        _put_in_place(draft, entry)
    return entry / _FILES


def _put_in_place(draft: Path, entry: Path) -> None:
    """Another build may be doing the same, and whichever is first may be using its files."""
    if entry.exists() and not _is_whole(entry):
        with suppress(FileNotFoundError):
            entry.rename(draft.with_name("damaged"))
    try:
        draft.rename(entry)
    except OSError:
        if not _is_whole(entry):
            raise


def _write_record(entry: Path) -> None:
    record = {
        name: (path.stat().st_size, path.stat().st_mtime_ns, _checksum(path))
        for name, path in _files(entry).items()
    }
    (entry / _RECORD).write_text(json.dumps(record))


def _is_whole(entry: Path) -> bool:
    try:
        record, files = dict(json.loads((entry / _RECORD).read_bytes())), _files(entry)
        return files.keys() == record.keys() and all(
            _is_unchanged(path, *record[name]) for name, path in files.items()
        )
    except (OSError, ValueError, TypeError):
        return False


def _is_unchanged(path: Path, size: int, time: int, checksum: str) -> bool:
    """Only a file that was written to, or copied, is read: the weights are large."""
    now = path.stat()
    return now.st_size == size and (now.st_mtime_ns == time or _checksum(path) == checksum)


def _files(entry: Path) -> dict[str, Path]:
    paths = (path for path in (entry / _FILES).rglob("*") if not path.is_dir())
    return {path.relative_to(entry / _FILES).as_posix(): path for path in paths}


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _digest(parts: Iterable[str | bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        digest.update(hashlib.sha256(data).digest())  # so that ("ab", "c") is not ("a", "bc")
    return digest.hexdigest()[:20]


def code_of(*functions: Callable[..., object]) -> list[bytes]:
    """For a key: the source of these functions' modules, and of all of ours that they import."""
    found: dict[str, bytes] = {}
    waiting = [function.__module__ for function in functions]
    while waiting:
        if (name := waiting.pop()) not in found:
            found[name], imported = _read_module(name)
            waiting += imported
    return [found[name] for name in sorted(found)]


@cache
def _read_module(name: str) -> tuple[bytes, list[str]]:
    """A name that is no module, but something imported from one, has no source of its own."""
    path = PACKAGE.parent / f"{name.replace('.', '/')}.py"
    source = path.read_bytes() if path.exists() else b""
    imported = [
        module
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.ImportFrom) and node.module and node.module.startswith(PACKAGE.name)
        for module in (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
    ]
    return source, imported
