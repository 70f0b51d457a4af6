"""Short names for events, and for what a state holds."""

from tpath_browser.app.events import Noted, Pressed
from tpath_browser.app.state import State

ARRIVED = Noted({State.live: "ready"})


def press(action, **data):
    return Pressed(action, {name: str(value) for name, value in data.items()})


def typed(text):
    return Noted({State.draft: text})


def view_of(state):
    """All that a link can say of it."""
    return {key.name: value for key, value in state.held.items() if key.read}
