"""The stops on a token's journey along the path."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from tpath_browser.features.tour import readouts, selectors
from tpath_browser.ui.language import translatable
from tpath_browser.ui.scene import Scene


class Stop(NamedTuple):
    title: str
    finding: Callable[[Scene], Markup]
    spot: str


STOPS = (
    Stop(translatable("It gets an id"), readouts.token_id, selectors.TOKENS),
    Stop(translatable("It becomes a vector"), readouts.position_added, selectors.EMBEDDING),
    Stop(
        translatable("It is brought to scale"),
        readouts.spread_removed,
        f"{selectors.QKV} .note.layer-norm",
    ),
    Stop(
        translatable("It makes a query, a key and a value"), readouts.three_vectors, selectors.QKV
    ),
    Stop(
        translatable("It attends to the tokens so far"),
        readouts.strongest_source,
        selectors.ATTENTION,
    ),
    Stop(translatable("What it gathered is added"), readouts.attention_added, selectors.FIRST_ADD),
    Stop(translatable("It passes through the MLP alone"), readouts.active_neurons, selectors.MLP),
    Stop(translatable("That result is added too"), readouts.mlp_added, selectors.SECOND_ADD),
    Stop(translatable("Every block does the same"), readouts.whole_depth, selectors.LATER_BLOCKS),
    Stop(translatable("It predicts the next token"), readouts.best_guess, selectors.OUTPUT),
)
