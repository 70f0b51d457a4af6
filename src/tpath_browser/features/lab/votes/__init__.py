"""Each part’s share of a logit."""

from tpath_browser.app.events import Feature
from tpath_browser.app.keys import PROMPT, Key, an_id
from tpath_browser.app.readers import from_zero

CANDIDATE = Key[int | None](
    "candidate", None, from_zero, an_id, follows=PROMPT, shown_in=("votes",)
)
VERSUS = Key[int | None]("versus", None, from_zero, an_id, follows=PROMPT, shown_in=("votes",))

FEATURE = Feature(keys=(CANDIDATE, VERSUS), screens=(("votes",),))
