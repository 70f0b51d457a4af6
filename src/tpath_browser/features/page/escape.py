"""What the Escape key closes: the topmost thing that is open."""

from typing import NamedTuple

from tpath_browser.app.events import Changed, Event, Pressed
from tpath_browser.app.link import fragment
from tpath_browser.app.state import State
from tpath_browser.features.lab.number import VALUE
from tpath_browser.features.path import OPEN
from tpath_browser.features.tour import JOURNEY, TOUR


class WayOut(NamedTuple):
    event: Event
    focus: str | None = None  # a selector


def way_out(state: State) -> WayOut | None:
    if state[VALUE]:
        return WayOut(Changed(fragment(value=None)))
    if state[JOURNEY]:
        return WayOut(Pressed("leave-journey"), ".start-journey")
    if stage := state[OPEN]:  # before the tour that explains it
        return WayOut(Changed(fragment(open=None)), f"[data-expands={stage}]")
    if state[TOUR]:
        return WayOut(Pressed("leave-tour"), ".start-tour")
    return WayOut(Changed(fragment(token=None))) if state.token else None
