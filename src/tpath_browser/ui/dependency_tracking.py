"""Notes what a panel reads while it is drawn, to tell later whether it is out of date."""

import traceback
from dataclasses import replace
from typing import Any, cast

from markupsafe import Markup

from tpath_browser.analysis.queries import Query
from tpath_browser.app.state import State
from tpath_browser.sources.run import Run
from tpath_browser.ui.panels import draw_panel
from tpath_browser.ui.placeholders import undrawable
from tpath_browser.ui.scene import Scene


class Watched:
    """Stands in for an object. What was read ends up among its own attributes."""

    __slots__ = ("__dict__", "target")

    def __init__(self, target: object) -> None:
        self.target = target

    def __getattr__(self, name: str) -> Any:
        value = self.__dict__[name] = getattr(self.target, name)
        return value


class Drawing:
    """A panel's markup, with what it was drawn from and what it is still waiting for."""

    def __init__(self, scene: Scene, name: str) -> None:
        state, run = Watched(scene.state), Watched(scene.run)
        watched = replace(scene, state=cast(State, state), run=cast(Run, run), wanted=[])
        self.fault = ""
        try:
            self.markup: Markup = draw_panel(watched, name)
        except Exception:  # one panel's fault, or a lack of memory, must not stop the others
            self.markup, self.fault = Markup(undrawable(scene)), traceback.format_exc()
        self.wanted: list[tuple[Run, Query]] = [
            (scene.run if asked is watched.run else asked, query) for asked, query in watched.wanted
        ]
        self._state, self._run = vars(state), vars(run)

    def same_run(self, scene: Scene) -> bool:
        return _unchanged(self._run, scene.run)

    def is_current(self, scene: Scene) -> bool:
        answered = any(run.knows(query) for run, query in self.wanted)
        return not answered and _unchanged(self._state, scene.state) and self.same_run(scene)


def _unchanged(read: dict[str, Any], target: object) -> bool:
    for name, value in read.items():
        now = getattr(target, name)
        if now is not value and (isinstance(value, dict) or now != value):
            return False
    return True
