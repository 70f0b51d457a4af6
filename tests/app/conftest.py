from dataclasses import replace

import pytest

from tpath_browser.app.events import Changed, Opened, make_program
from tpath_browser.app.state import State
from tpath_browser.app.update import update
from tpath_browser.build.pages.scenes import built_library
from tpath_browser.features.registry import FEATURES
from tpath_browser.sources.manifest import Edition


@pytest.fixture(scope="session")
def edition(prepared):
    """Shaped like the usual one: a large model that is taken to know English, and the Arabic one.

    The large one is the tiny model: 3 blocks, 5 heads, 398 ids, and a token for each Latin letter.
    """
    large = replace(prepared("tiny").card, language="en", opening_head=(0, 0))
    return Edition((large, prepared("arabic").card))


@pytest.fixture(scope="session")
def files(prepared):
    return prepared("tiny").files | prepared("arabic").files


@pytest.fixture(scope="session")
def program(edition, files):
    return make_program(built_library(edition, files), FEATURES, "en")


@pytest.fixture(scope="session")
def play(program):
    """The state after a link and then some events. A text among those is a control's change."""

    def after(start, *events):
        state = start if isinstance(start, State) else update(State(), Opened(start), program)
        for event in events:
            state = update(state, Changed(event) if isinstance(event, str) else event, program)
        return state

    return after
