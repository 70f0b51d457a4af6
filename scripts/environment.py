"""The checkout's virtual environment, made with nothing but the standard library."""

from __future__ import annotations  # an old Python must get as far as the message about it

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")


def prepare(extra: str = "") -> None:
    """Installs the project, unless that is already done for this pyproject.toml."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before any installer checks it)
        sys.exit("Transformer Path needs Python 3.11 or newer.")
    if not (shutil.which("node") and shutil.which("npm")):
        sys.exit("Transformer Path needs Node.js 20 or newer, with npm, on the PATH.")

    stamp = VENV / f"installed-{extra or 'base'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {VENV} ...", flush=True)
    if _call([sys.executable, "-m", "venv", VENV], ROOT):
        sys.exit("Could not make a virtual environment; on Debian, install python3-venv.")
    project = f".[{extra}]" if extra else "."
    if run("python", "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", project):
        sys.exit("Could not install the dependencies: check the network, and pip's message above.")
    stamp.write_text(wanted)


def run(program: str, *arguments: str, cwd: Path | None = ROOT) -> int:
    """Runs one of the environment's programs, and gives its exit status."""
    return _call([PROGRAMS / program, *arguments], cwd)


def _call(command: list[str | Path], cwd: Path | None) -> int:
    try:
        return subprocess.call(command, cwd=cwd)
    except KeyboardInterrupt:
        sys.exit(130)
