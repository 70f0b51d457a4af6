"""When a part is shown alone, a link out of it shows the other part instead, with a way back."""

from tpath_browser.app.events import Event, Feature
from tpath_browser.app.keys import Changes, Key
from tpath_browser.app.state import State
from tpath_browser.features.lab import LAB_SCREENS
from tpath_browser.features.tour import JOURNEY, TOUR

CAME_FROM = Key[tuple[str, ...]]("came_from", ())


def _follow(_before: State, state: State, _event: Event) -> State:
    wanted = "path" if state[TOUR] or state[JOURNEY] else state.section
    if not (state.embed and wanted) or wanted == state.embed:
        return state
    if state.embed == "inside" and wanted in LAB_SCREENS:
        return state
    way = (*state[CAME_FROM], state.embed, wanted)
    return state | {State.embed: wanted, State.section: wanted, CAME_FROM: way[: way.index(wanted)]}


def _back(state: State, *_: object) -> State:
    if not state[CAME_FROM]:
        return state
    *earlier, part = state[CAME_FROM]
    place: Changes = {State.embed: part, State.section: part, CAME_FROM: tuple(earlier)}
    return state | {TOUR: None, JOURNEY: None} | place


FEATURE = Feature(keys=(CAME_FROM,), actions={"embed-back": _back}, settle=_follow)
