"""Draws panels, and reads what they drew."""

import html
import re
from dataclasses import replace

from tpath_browser.ui.panels import draw_panel

OFFER = 'class="offer"'
WORKING = 'class="working"'


def with_state(scene, changes):
    """The same run under another state, as the page shows it until a new run arrives."""
    return replace(scene, state=scene.state | changes)


def draw(scene, panel):
    return str(draw_panel(scene, panel))


def values_of(attribute, markup):
    return [html.unescape(value) for value in re.findall(f' {attribute}="([^"]*)"', str(markup))]


def numbers_of(attribute, markup):
    return [float(value) for value in values_of(attribute, markup)]


def words_of(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", str(markup)))
