"""Every feature that has state, actions or a section. Each declares them in its `__init__.py`."""

from importlib import import_module

from tpath_browser.app.events import Feature
from tpath_browser.app.state import State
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
SCREEN_OF = {
    section: screen[0] for feature in FEATURES for screen in feature.screens for section in screen
}


def screen_of(state: State) -> str:
    return SCREEN_OF[state.section or state.embed or "path"]
