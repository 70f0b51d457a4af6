"""Switching parts of the model off."""

from tpath_browser.app.events import Feature

FEATURE = Feature(screens=(("switches",),))
