"""Every head’s attention, and its kind."""

from tpath_browser.analysis.heads import KINDS
from tpath_browser.app.events import Feature
from tpath_browser.app.keys import Key
from tpath_browser.app.readers import one_of

KIND = Key("kind", "previous", one_of(KINDS), shown_in=("atlas",))  # what the heads are ranked by

FEATURE = Feature(keys=(KIND,), screens=(("atlas",),))
