"""The guess after each block."""

from tpath_browser.app.events import Feature

FEATURE = Feature(screens=(("lens",),))
