"""The next token: what a press of "Add next token" comes to."""

import re

from tpath_browser.app.events import Event, Noted, Pressed
from tpath_browser.app.state import Problem, State
from tpath_browser.model.sampling import dice, draw
from tpath_browser.model.tokenizer import END_OF_TEXT
from tpath_browser.sources.manifest import token_limit
from tpath_browser.ui.scene import Scene

SENTENCE_END = re.compile("[.!?؟۔。]")


def next_token(scene: Scene, luck: int) -> Event:
    """It is drawn after the last token, whichever is pinned. `luck` stands in for a seed."""
    run, state, limit = scene.run, scene.state, token_limit(scene.run.config)
    if len(run.ids) >= limit:
        return Noted({State.problems: (Problem("full", limit=limit),)})
    if state.added and run.piece(run.ids[-1]) == END_OF_TEXT:
        return Noted({State.problems: (Problem("ended"),)})
    position = len(run.ids) - 1
    shares = scene.distribution(position)
    (rank,) = draw(shares, dice(luck if state.seed is None else state.seed, position))
    # A drawn token that could not be run is drawn again, not followed by another.
    after = len(state.added) - len(scene.pending)
    token = int(shares.ranking.ids[rank])
    ends = run.piece(token) == END_OF_TEXT or SENTENCE_END.search(
        run.piece(token).decode(errors="ignore")
    )
    return Pressed(
        "add-token", {"token": str(token), "after": str(after)} | ({"last": ""} if ends else {})
    )
