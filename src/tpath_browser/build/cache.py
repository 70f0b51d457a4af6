"""The build's cache: a step runs once for each input, and several builds may share it."""

import ast
import hashlib
import os
import re
import tempfile
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

import platformdirs

from tpath_browser.build.errors import BuildError
from tpath_browser.build.paths import PACKAGE
from tpath_browser.build.progress import showing


def cache_folder() -> Path:
    return Path(os.environ.get("TPATH_CACHE") or platformdirs.user_cache_path("tpath")).resolve()


def cached(step: str, key: Iterable[str | bytes], make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills for this key. It appears whole or not at all."""
    name = re.sub(r"[^a-z0-9]+", "-", step.lower())[:40].strip("-")
    folder = cache_folder() / f"{name}-{_digest([step, *key])}"
    if folder.is_dir():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        scratch = tempfile.TemporaryDirectory(prefix="unfinished-", dir=folder.parent)
    except OSError as error:
        raise BuildError(
            f"Cannot write to the cache {folder.parent} ({error.strerror}); "
            "set TPATH_CACHE to another folder."
        ) from error
    with scratch, showing(step):
        draft = Path(scratch.name, "draft")
        draft.mkdir()
        make(draft)
        try:
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():  # otherwise another build finished the same step first
                raise
    return folder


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
