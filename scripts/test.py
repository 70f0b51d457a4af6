"""Sets everything up, a browser included, then runs all checks. Arguments go to pytest.

With --fast it leaves out the tests that need a browser, PyTorch, GPT-2 or a whole site.
"""

import os
import shutil
import subprocess
import sys

from environment import prepare, run

FAST = "--fast" in sys.argv
PYTEST = ("pytest", "-n", "2", "--dist", "loadfile", "--no-loadscope-reorder")
CHECKS = (
    ("ruff", "check"),
    ("ruff", "format", "--check"),
    ("mypy",),
    ("lint-imports",),
    (*PYTEST, *(["-rfE"] if FAST else []), *sys.argv[1:]),
)


def install_browsers() -> None:
    if not any(map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))):
        installed = apt_install("chromium") or not run("playwright", "install", "chromium")
        if not installed:
            sys.exit("Could not install Chromium: put one on the PATH, and run this again.")
    if not any(map(shutil.which, ("firefox", "firefox-esr"))):
        apt_install("firefox-esr")  # without it, the Firefox tests say that they are skipped


def apt_install(package: str) -> bool:
    if not shutil.which("apt-get"):
        return False
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    print(f"Installing {package} with apt ...", flush=True)
    try:
        subprocess.call([*apt, "update"])
        install = [*apt, "install", "-y", "--no-install-recommends", package]
        return subprocess.call(install, stdout=subprocess.DEVNULL) == 0
    except FileNotFoundError:  # no sudo
        return False


if __name__ == "__main__":
    prepare("dev")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the two test processes share the cores
    if not FAST:
        install_browsers()
    failed = [" ".join(check) for check in CHECKS if run(*check)]
    sys.exit(f"Failed: {'; '.join(failed)}" if failed else 0)
