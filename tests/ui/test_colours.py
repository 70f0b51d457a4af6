import re

import numpy as np
import pytest

from tpath_browser.build.pages.shell import style_sheets
from tpath_browser.ui.widgets.figures import DEEPEST_CELL
from tpath_browser.ui.widgets.pictures import COLOURS


def channels(colour):
    digits = colour if len(colour) == 6 else "".join(2 * digit for digit in colour)
    return np.array(list(bytes.fromhex(digits))) / 255


def luminance(colour):
    """As WCAG 2 defines it, with the 0.05 that its ratio adds."""
    linear = np.where(colour <= 0.04045, colour / 12.92, ((colour + 0.055) / 1.055) ** 2.4)
    return linear @ (0.2126, 0.7152, 0.0722) + 0.05


@pytest.mark.parametrize("theme", [1, 2], ids=["light", "dark"])
@pytest.mark.parametrize("heat", ["attention", "negative", "positive"])
def test_a_number_on_the_deepest_cell_can_be_read(heat, theme):
    ink, card = (
        channels(re.search(rf"--{name}: light-dark\(#(\w+), #(\w+)", style_sheets())[theme])
        for name in ("ink", "card")
    )
    cell = DEEPEST_CELL * channels(COLOURS[heat]) + (1 - DEEPEST_CELL) * card
    darker, lighter = sorted(map(luminance, (ink, cell)))
    assert lighter / darker >= 4.5
