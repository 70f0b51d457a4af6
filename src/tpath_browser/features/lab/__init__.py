"""The research tools, a folder each."""

from tpath_browser.app.events import Feature

TOOLS = (
    "number",
    "atlas",
    "lens",
    "votes",
    "switches",
)

LAB_SCREENS = ("inside", *TOOLS, "python")

FEATURE = Feature(screens=(("inside",),))
