"""Where the build finds the project's own files, in a checkout or in an installed wheel."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]

_BUNDLED = PACKAGE / "build" / "bundled"
ROOT = _BUNDLED if _BUNDLED.is_dir() else PACKAGE.parents[1]
ASSETS = ROOT / "assets"
