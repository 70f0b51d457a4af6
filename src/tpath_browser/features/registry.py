"""Every feature that has state, actions or a section. Each declares them in its `__init__.py`."""

from importlib import import_module

from tpath_browser.app.events import Feature
from tpath_browser.features.lab import TOOLS

NAMES = (
    "page",
    "path",
    "lesson",
    "lab",
    *(f"lab.{tool}" for tool in TOOLS),
    "console",
    "tour",
    "quiz",
    "embed",
)
FEATURES: tuple[Feature, ...] = tuple(
    import_module(f"{__package__}.{name}").FEATURE for name in NAMES
)
SECTIONS = tuple(section for feature in FEATURES for section in feature.sections)
