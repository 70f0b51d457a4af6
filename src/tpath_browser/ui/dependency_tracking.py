"""Notes what a panel reads while it is drawn, to tell later whether it is out of date."""

import traceback
from dataclasses import replace
from typing import Any, cast

from markupsafe import Markup

from tpath_browser.app.state import State
from tpath_browser.sources.source import Run
from tpath_browser.ui.panels import draw_panel
from tpath_browser.ui.placeholders import undrawable
from tpath_browser.ui.scene import Scene


class Watched:
    """Stands in for an object. What was read ends up among its own attributes."""

    __slots__ = ("__dict__", "target")

    def __init__(self, target: Any) -> None:
        self.target = target

    def __getattr__(self, name: str) -> Any:
        value = self.__dict__[name] = getattr(self.target, name)
        return value

    def __getitem__(self, key: Any) -> Any:
        value = self.__dict__[key] = self.target[key]
        return value

    def get(self, key: Any, otherwise: Any) -> Any:
        return otherwise if (value := self[key]) is None else value

    def unchanged_in(self, target: Any) -> bool:
        for name, value in vars(self).items():
            now = getattr(target, name) if isinstance(name, str) else target[name]
            if now is not value and (isinstance(value, dict) or now != value):
                return False
        return True


class Drawing:
    """A panel's markup, with what it was drawn from and what it is still waiting for."""

    def __init__(self, scene: Scene, name: str) -> None:
        self._state, self._run = Watched(scene.state), Watched(scene.run)
        watched = replace(
            scene, state=cast(State, self._state), run=cast(Run, self._run), wanted=[]
        )
        self.fault = ""
        try:
            self.markup: Markup = draw_panel(watched, name)
        except Exception:  # one panel's fault, or a lack of memory, must not stop the others
            self.markup, self.fault = Markup(undrawable(scene)), traceback.format_exc()
        self.wanted = watched.wanted
        self._run.target = None  # or a drawing that never read the run would keep it in memory

    @property
    def names_read(self) -> set[str]:
        return {getattr(name, "name", name) for name in (*vars(self._state), *vars(self._run))}

    def same_run(self, scene: Scene) -> bool:
        return self._run.unchanged_in(scene.run)

    def is_current(self, scene: Scene) -> bool:
        arrived = any(want.known for want in self.wanted)
        return not arrived and self._state.unchanged_in(scene.state) and self.same_run(scene)
