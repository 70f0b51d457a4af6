"""The stops on a token's journey along the path."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from tpath_browser.views.language import later
from tpath_browser.views.scene import Scene
from tpath_browser.views.teach import findings, spots


class Stop(NamedTuple):
    title: str
    finding: Callable[[Scene], Markup]
    spot: str


STOPS = (
    Stop(later("It gets an id"), findings.token_id, spots.TOKENS),
    Stop(later("It becomes a vector"), findings.position_added, spots.EMBEDDING),
    Stop(later("It is brought to scale"), findings.spread_removed, f"{spots.QKV} .note.layer-norm"),
    Stop(later("It makes a query, a key and a value"), findings.three_vectors, spots.QKV),
    Stop(later("It draws from the tokens so far"), findings.strongest_source, spots.ATTENTION),
    Stop(later("What it drew is added"), findings.attention_added, spots.FIRST_ADD),
    Stop(later("It passes through the MLP alone"), findings.active_neurons, spots.MLP),
    Stop(later("That result is added too"), findings.mlp_added, spots.SECOND_ADD),
    Stop(later("Every block does the same"), findings.whole_depth, spots.LATER_BLOCKS),
    Stop(later("It predicts the next token"), findings.best_guess, spots.OUTPUT),
)
