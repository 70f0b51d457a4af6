"""Any number’s arithmetic."""

from tpath_browser.app.events import Changed, Event, Feature
from tpath_browser.app.keys import PROMPT, Key
from tpath_browser.app.state import State
from tpath_browser.model.activations import Address

DRAWER = "explanation"  # its id

VALUE = Key[Address | None](
    "value",
    None,
    Address.parse,
    lambda address, limits: address.exists(limits.source.config, limits.tokens),
    follows=PROMPT,
    of_the_view=True,
    needs_weights=True,
)
TRAIL = Key[tuple[Address, ...]]("trail", ())  # the numbers by which the student came to it


def _keep_the_trail(before: State, after: State, event: Event) -> State:
    """A number in the drawer leads on from the last. One from anywhere else starts afresh."""
    value, last, trail = after[VALUE], before[VALUE], before[TRAIL]
    if value == last:
        return after
    if value in trail:
        return after | {TRAIL: trail[: trail.index(value)]}
    leads_on = value and last and isinstance(event, Changed) and event.within == DRAWER
    return after | {TRAIL: (*trail, last) if leads_on else ()}


FEATURE = Feature(keys=(VALUE, TRAIL), screens=(("number",),), settle=_keep_the_trail)
