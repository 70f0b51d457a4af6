"""All that can happen to the state, and what a feature declares so that it can take part."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from tpath_browser.app.keys import Changes, Key
from tpath_browser.app.link import Keys
from tpath_browser.app.state import CORE_KEYS, State
from tpath_browser.sources.library import Library
from tpath_browser.sources.models import Model

NO_DATA: Mapping[str, str] = MappingProxyType({})


class Opened(NamedTuple):
    """The address names a whole view."""

    link: str


class Changed(NamedTuple):
    """A control sets the keys in this part of a link."""

    link: str
    within: str = ""  # the id of the side panel that the control is in


class Entered(NamedTuple):
    """A field has a new value for its key. It may hold what no link can."""

    key: str
    text: str


class Pressed(NamedTuple):
    """A control asks for one of the features' actions."""

    action: str
    data: Mapping[str, str] = NO_DATA  # the control's own data attributes


class Noted(NamedTuple):
    """Something has happened that is no choice of view: typing, pointing, a download."""

    changes: Changes


Event = Opened | Changed | Entered | Pressed | Noted


class Program(NamedTuple):
    """What an update may know besides the state and the event."""

    library: Library
    features: tuple["Feature", ...]
    keys: Keys
    default_lang: str

    def model(self, state: State) -> Model:
        return self.library.model(state.model)


Action = Callable[[State, Pressed, Program], State]


class Feature(NamedTuple):
    keys: tuple[Key[Any], ...] = ()
    actions: Mapping[str, Action] = MappingProxyType({})  # by their `data-action`
    screens: tuple[tuple[str, ...], ...] = ()  # each is its sections; the first names it
    # Given the state before an event and the state after it, keeps the feature's own keys in step.
    settle: Callable[[State, State, Event], State] = lambda _before, after, _event: after


def keys_of(features: tuple[Feature, ...]) -> dict[str, Key[Any]]:
    keys = (*CORE_KEYS, *(key for feature in features for key in feature.keys))
    return {key.name: key for key in keys}


def make_program(library: Library, features: tuple[Feature, ...], default_lang: str) -> Program:
    return Program(library, features, keys_of(features), default_lang)
