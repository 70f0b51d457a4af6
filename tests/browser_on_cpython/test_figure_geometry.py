import pytest

from tpath_browser.browser.figure.geometry import lengths, pixels, transformed
from tpath_browser.browser.figure.lettering import runs


def test_lengths_may_be_sums():
    across, down = lengths("50% calc(-100% - 3.5px)")
    assert (pixels(across, 40), pixels(down, 12), pixels("auto")) == (20, -15.5, 0)


@pytest.mark.parametrize(
    ("path", "mirrored"),
    [
        ("M1 2h3V5z", "M8.00 2.00L2.00 2.00L2.00 5.00Z"),
        ("m1 1 1 0c0 1 1-.5 1 1", "M8.00 1.00L6.00 1.00C6.00 2.00 4.00 0.50 4.00 2.00"),
        ("M4 4h0m-1 0h0", "M2.00 4.00L2.00 4.00M4.00 4.00L4.00 4.00"),
        ("M0 0a1 1 0 0 1 2 2", None),
    ],
)
def test_a_path_is_stretched_and_mirrored(path, mirrored):
    assert transformed(path, (-2, 0, 0, 1, 10, 0)) == mirrored


def test_text_is_cut_into_runs_of_one_direction_at_the_doms_offsets():
    found = [(run.text, run.start, run.arabic) for run in runs("😀 يمكّن(a) 54.6 \u200dين")]
    assert found == [
        ("😀", 0, False),
        ("يمكّن", 3, True),
        ("(", 8, False),
        ("a", 9, False),
        (")", 10, False),
        ("54.6", 12, False),
        ("\u200dين", 17, True),
    ]
