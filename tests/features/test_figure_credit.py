"""The line under a saved figure."""

import pytest
from markupsafe import Markup

from tpath_browser.features.export.credit import credit


@pytest.mark.parametrize(
    ("setting", "named"), [("k=3", "top-k 3"), ("k=0", "top-k all"), ("p=0.85", "top-p 0.85")]
)
def test_it_names_the_temperature_and_filter_where_they_matter(setting, named, scene_at):
    scene = scene_at(f"lang=en&source=course&t=1.5&{setting}", model="arabic")
    drawn, unaffected = (
        Markup(credit(scene, f"lesson.{panel}")).striptags()
        for panel in ("sampling.lottery", "stage_cards.mlp")
    )
    assert f"Temperature 1.5{named}" in drawn
    assert "Temperature" not in unaffected
