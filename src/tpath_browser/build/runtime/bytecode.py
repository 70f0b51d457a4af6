"""Compiles Python for the browser, with pyodide-build running inside the pinned Pyodide."""

import json
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from tpath_browser.build.cache import cached, code_of
from tpath_browser.build.errors import BuildError
from tpath_browser.build.runtime import pins
from tpath_browser.build.runtime.packages import BROWSER_PYTHON, node_tool, unzip

SITE_PACKAGES = f"/lib/python{BROWSER_PYTHON}/site-packages"

_RUN_IN_PYODIDE = """
import { loadPyodide } from "./pyodide.mjs";
const { folder, code, options } = JSON.parse(process.argv[1]);
const pyodide = await loadPyodide(options);
pyodide.mountNodeFS("/job", folder);
await pyodide.runPythonAsync(code).catch((error) => {
  console.error(error.message);
  process.exit(1);
});
"""

# Leaves a standard library that also holds the compiler, with bytecode for all that it imports.
# That makes the compilation after each edit several times shorter.
_INSTALL_COMPILER = f"""
import glob, marshal, pathlib, shutil, sys, zipfile
from importlib.util import MAGIC_NUMBER
shutil.unpack_archive("/job/micropip.zip", "/tmp/micropip")
sys.path.append("/tmp/micropip")
import micropip
await micropip.install(["emfs:" + wheel for wheel in glob.glob("/job/*.whl")], deps=False)
import pyodide_build.cli.py_compile

shutil.copyfile(next(path for path in sys.path if path.endswith(".zip")), "/job/library.zip")
with zipfile.ZipFile("/job/library.zip", "a") as library:
    for path in pathlib.Path("{SITE_PACKAGES}").rglob("*.py"):
        library.writestr(str(path.relative_to("{SITE_PACKAGES}")), path.read_bytes())
    for name in library.namelist():
        if name.removesuffix(".py").removesuffix("/__init__").replace("/", ".") in sys.modules:
            code = marshal.dumps(compile(library.read(name), name, "exec", dont_inherit=True))
            library.writestr(name + "c", MAGIC_NUMBER + bytes([1] + [0] * 11) + code)
"""

_COMPILE = """
from pyodide_build.cli.py_compile import main
main(["/job/code.zip", "--silent", "--compression-level", "0"], standalone_mode=False)
"""


def compile_sources(files: Mapping[str, bytes], *, docstrings: bool = True) -> dict[str, bytes]:
    """The same files with each `.py` turned into a `.pyc`, the same bytes on every run."""
    env = {
        "SOURCE_DATE_EPOCH": "1000000000",  # a .pyc then records its source's hash, not the time
        "PYTHONHASHSEED": "0",
        "PYTHONNODEBUGRANGES": "1",  # tracebacks keep their lines, but not their columns
        "PYTHONOPTIMIZE": "0" if docstrings else "2",
    }
    options = {"env": env, "stdLibURL": str(_compiler() / "library.zip")}
    with tempfile.TemporaryDirectory() as scratch:
        job = Path(scratch)
        with zipfile.ZipFile(job / "code.zip", "w") as archive:
            for name in sorted(files):
                archive.writestr(name, files[name])
        _run_in_pyodide(_COMPILE, job, options)
        return unzip(job / "code.zip")


def as_cache_file(source_name: str, bytecode: bytes) -> tuple[str, bytes]:
    """Bytecode to lie beside its source, flagged (PEP 552) to be used without a check."""
    folder, _, name = source_name.removesuffix(".py").rpartition("/")
    tag = "cpython-" + BROWSER_PYTHON.replace(".", "")
    return f"{folder}/__pycache__/{name}.{tag}.pyc", bytecode[:4] + b"\1\0\0\0" + bytecode[8:]


def _compiler() -> Path:
    def install(folder: Path) -> None:
        shutil.copy(pins.MICROPIP.archive(), folder / "micropip.zip")
        for wheel in pins.COMPILER:
            shutil.copy(wheel.archive(), folder)
        _run_in_pyodide(_INSTALL_COMPILER, folder, {})
        for archive in [folder / "micropip.zip", *folder.glob("*.whl")]:
            archive.unlink()

    return cached("Installing pyodide-build", code_of(install), install)


def _run_in_pyodide(code: str, folder: Path, options: Mapping[str, object]) -> None:
    def unpack(target: Path) -> None:
        for name, data in pins.PYODIDE.files().items():
            (target / name).write_bytes(data)

    job = json.dumps({"folder": str(folder), "code": code, "options": options})
    result = subprocess.run(
        [node_tool("node"), "--input-type=module", "--eval", _RUN_IN_PYODIDE, job],
        cwd=cached("Unpacking Pyodide", code_of(unpack), unpack),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if result.returncode:
        last_lines = "\n".join(result.stderr.strip().splitlines()[-6:])
        raise BuildError(f"Pyodide, which needs Node.js 20 or newer, stopped with:\n{last_lines}")
