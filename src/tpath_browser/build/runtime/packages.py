"""Third-party files: pinned here, fetched with npm and pip, and verified by hash.

A pin's checksum settles what is fetched, so these steps alone have no code in their cache keys.
"""

import base64
import hashlib
import shutil
import subprocess
import sys
import tarfile
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from tpath_browser.build.cache import cached
from tpath_browser.build.errors import BuildError

BROWSER_PYTHON = "3.14"


@dataclass(frozen=True)
class NpmPackage:
    name: str
    version: str
    sha512: str  # in base64, as `npm view NAME dist.integrity` prints it

    def files(self) -> dict[str, bytes]:
        with tarfile.open(self.archive()) as archive:
            members = ((member.name, archive.extractfile(member)) for member in archive)
            return {name.removeprefix("package/"): file.read() for name, file in members if file}

    def archive(self) -> Path:
        return _only_file(cached(f"Fetching {self.name}", [repr(self)], self._fetch))

    def _fetch(self, folder: Path) -> None:
        _download(self.name, [node_tool("npm"), "pack", f"{self.name}@{self.version}"], folder)
        digest = hashlib.sha512(_only_file(folder).read_bytes()).digest()
        _verify(self.name, base64.b64encode(digest).decode(), self.sha512)


@dataclass(frozen=True)
class Wheel:
    name: str
    version: str
    sha256: str
    platform: str = "any"

    def files(self) -> dict[str, bytes]:
        return unzip(self.archive())

    def archive(self) -> Path:
        return _only_file(cached(f"Fetching {self.name}", [repr(self)], self._fetch))

    def _fetch(self, folder: Path) -> None:
        command = [sys.executable, "-m", "pip", "download", "--disable-pip-version-check"]
        command += ["--no-deps", "--only-binary=:all:", "--python-version", BROWSER_PYTHON]
        command += ["--platform", self.platform, f"{self.name}=={self.version}"]
        _download(self.name, command, folder)
        _verify(self.name, hashlib.sha256(_only_file(folder).read_bytes()).hexdigest(), self.sha256)


def unzip(path: Path | IO[bytes]) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def node_tool(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise BuildError(f"The build needs Node.js 20 or newer, and `{name}` is not on the PATH.")
    return path


def _download(name: str, command: list[str], folder: Path) -> None:
    if subprocess.run(command, cwd=folder, capture_output=True, check=False).returncode:
        raise BuildError(
            f"Could not download {name}: check the network, "
            f"or run `{' '.join(command)}` to see why."
        )


def _verify(name: str, found: str, pinned: str) -> None:
    if found != pinned:
        raise BuildError(f"The download of {name} does not match its pinned checksum.")


def _only_file(folder: Path) -> Path:
    (file,) = folder.iterdir()
    return file
