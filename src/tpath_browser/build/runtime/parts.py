"""Python for the browser: Pyodide, PyScript, the libraries and the app, in a few files."""

import fnmatch
import io
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from tpath_browser.build.cache import cached, code_of
from tpath_browser.build.files import COMPRESSED, Files, compress, hashed_name, pack
from tpath_browser.build.paths import PACKAGE
from tpath_browser.build.runtime import pins
from tpath_browser.build.runtime.bytecode import SITE_PACKAGES, as_cache_file, compile_sources
from tpath_browser.build.runtime.packages import unzip
from tpath_browser.build.runtime.pruning import prune_numpy, prune_standard_library
from tpath_browser.build.runtime.pyscript_patch import patch_pyscript

_STANDARD = "lib/standard"  # a folder or a zip, which the boot script puts on Python's path
_HOME = "/home/pyodide"


@dataclass(frozen=True)
class Runtime:
    paths: dict[str, str]  # the boot script's name for each part -> its path in the site
    files: Files
    wasm_size: int  # tells a cut-short download from a browser that is too old to compile it


def build_runtime(app: Mapping[str, bytes], *, streamed: bool) -> Runtime:
    """`app` is by path within the package. Only a host can stream WebAssembly as it compiles."""
    app_key = [part for name in sorted(app) for part in (name, app[name])]
    parts = {
        "wasm": _part("Copying Pyodide", _wasm, suffix=".wasm")
        if streamed
        else _part("Compressing Pyodide", lambda: compress(_wasm())),
        "scripts": _part("Packing PyScript", _scripts),
        "standard": _part("Compiling the standard library", _standard),
        "libraries": _part("Compiling numpy", _libraries),
        "full": _part("Packing the console's libraries", _full_libraries),
        "kernel": _part("Packing the matrix product", _kernel),
        "app": _part("Compiling the app", lambda: _app(app), app_key),
    }
    paths = {name: f"runtime/{name}{file.name}" for name, file in parts.items()}
    files: Files = {paths[name]: file for name, file in parts.items()}
    return Runtime(paths, files, parts["wasm"].stat().st_size)


def app_sources() -> dict[str, bytes]:
    """Every module but the build's own, with the same line ends in every checkout."""
    names = (path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*.py"))
    return {
        name: (PACKAGE / name).read_text("utf-8").encode()
        for name in names
        if not name.startswith("build/")
    }


def _part(
    step: str,
    make: Callable[[], bytes],
    key: Iterable[str | bytes] = (),
    suffix: str = COMPRESSED,
) -> Path:
    def write(folder: Path) -> None:
        data = make()
        (folder / hashed_name("", suffix, data)).write_bytes(data)

    (file,) = cached(step, [*code_of(write), *key], write).iterdir()
    return file


def _wasm() -> bytes:
    return pins.PYODIDE.files()["pyodide.asm.wasm"]


def _scripts() -> bytes:
    pyodide, pyscript = pins.PYODIDE.files(), pins.PYSCRIPT.files()
    (core,) = fnmatch.filter(pyscript, "dist/core-*.js")
    # An empty list of packages leaves Pyodide nothing to fetch from its CDN.
    lock = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}
    return pack(
        {
            "pyodide.mjs": pyodide["pyodide.mjs"],
            "pyodide.asm.mjs": pyodide["pyodide.asm.mjs"],
            "pyodide-lock.json": json.dumps(lock).encode(),
            "pyscript.mjs": patch_pyscript(pyscript[core].decode()).encode(),
            "idiomorph.mjs": pins.IDIOMORPH.files()["dist/idiomorph.min.js"]
            + b"\nglobalThis.Idiomorph = Idiomorph;",
        }
    )


def _kernel() -> bytes:
    """One module of the package's two, since a module made from a blob can import no other."""
    files = pins.JAX.files()
    (backend,) = fnmatch.filter(files, "dist/backend-*.cjs")
    run = b"((exports, require) => {%b\nreturn exports; })({}, () => %b)"
    module = run % (files["dist/index.cjs"], run % (files[backend], b"null"))
    return pack({"jax.mjs": b"export default " + module})


def _standard() -> bytes:
    return _bytecode(_STANDARD, prune_standard_library(unzip(io.BytesIO(_standard_library()))))


def _libraries() -> bytes:
    return _bytecode(SITE_PACKAGES, prune_numpy(pins.NUMPY.files()))


def _bytecode(folder: str, sources: Mapping[str, bytes]) -> bytes:
    """Loose bytecode files import faster than a zip, and docstrings are a third of the bytes."""
    return pack(compile_sources(_under(folder, sources), docstrings=False))


def _full_libraries() -> bytes:
    numpy = pins.NUMPY.archive()
    return pack(
        _under(SITE_PACKAGES, pins.MICROPIP.files())
        | {_STANDARD: _standard_library(), f"wheels/{numpy.name}": numpy.read_bytes()}
    )


def _app(app: Mapping[str, bytes]) -> bytes:
    package = f"{SITE_PACKAGES}/tpath_browser"
    markup = pins.HTPY.files() | pins.MARKUPSAFE.files()
    sources = _under(package, app)
    sources |= _under(SITE_PACKAGES, {name: markup[name] for name in markup if _is_library(name)})

    # PyScript writes these into the home folder at each start, and would compile them each time.
    pyscript = {
        name.removeprefix("src/stdlib/"): data
        for name, data in pins.PYSCRIPT.files().items()
        if name.startswith("src/stdlib/pyscript/")
    }
    written_by_pyscript = _under(_HOME, pyscript)
    readable = {
        name: data for name, data in sources.items() if fnmatch.fnmatch(name, "*/model/*.py")
    }

    # Only the model's docstrings are for students, who may ask the console for help.
    compiled = compile_sources(sources | written_by_pyscript, docstrings=False)
    compiled |= compile_sources(readable)
    beside_source = [*readable, *written_by_pyscript]
    caches = dict(as_cache_file(name, compiled.pop(f"{name}c")) for name in beside_source)
    return pack(compiled | readable | caches)


def _is_library(name: str) -> bool:
    return name.endswith(".py") and not name.endswith(("django.py", "starlette.py", "2htpy.py"))


def _standard_library() -> bytes:
    return pins.PYODIDE.files()["python_stdlib.zip"]


def _under(folder: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {f"{folder.lstrip('/')}/{name}": data for name, data in files.items()}
