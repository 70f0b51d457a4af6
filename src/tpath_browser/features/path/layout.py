"""Which lanes the diagram has, where they lie, and the curves that run along them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from tpath_browser.features.path import WORD
from tpath_browser.model.weights import Floats
from tpath_browser.ui.labels import word_spans
from tpath_browser.ui.scene import Scene

UNGROUPED_TOKENS = 16
WIDEST_PITCH, NARROWEST_PITCH = 64, 32  # pixels from one lane to the next
COMFORTABLE_HEIGHT = 440
BAND_OF_LANES = 32


class Lane(NamedTuple):
    tokens: range
    word: int | None = None  # from 1; set on a group, and on the first lane of an opened group

    @property
    def last(self) -> int:
        """A group's vectors are those of its last token, which has seen the whole word."""
        return self.tokens[-1]

    @property
    def number(self) -> int:
        return self.tokens.stop


@dataclass(frozen=True)
class Layout:
    lanes: tuple[Lane, ...]

    @cached_property
    def pitch(self) -> int:
        fitting = COMFORTABLE_HEIGHT // len(self.lanes) // 8 * 8  # strips need whole pixels
        return min(WIDEST_PITCH, max(NARROWEST_PITCH, fitting))

    @property
    def unit(self) -> int:
        """The thickness of the residual stream. All other thicknesses are multiples of it."""
        return self.pitch // 4

    @property
    def height(self) -> int:
        return self.pitch * len(self.lanes)

    def centre(self, index: int) -> float:
        return (index + 0.5) * self.pitch

    def index_of(self, position: int) -> int:
        return next(index for index, lane in enumerate(self.lanes) if position in lane.tokens)

    def between_lanes(self, pattern: Floats) -> Floats:
        """Attention to a word is the sum over its tokens; from a word, the mean."""
        starts = [lane.tokens.start for lane in self.lanes]
        sizes = np.array([len(lane.tokens) for lane in self.lanes])
        summed = np.add.reduceat(np.add.reduceat(pattern, starts, axis=-1), starts, axis=-2)
        return summed / sizes[:, None]

    def drawing(
        self, content: Iterable[str], classes: str = "", lanes: range | None = None
    ) -> Markup:
        """An SVG that is 100 wide and stretches to its column. Right-to-left pages mirror it."""
        lanes = lanes or range(len(self.lanes))
        return Markup(
            f'<svg class="flow {classes}" style="--from:{lanes.start};--span:{len(lanes)}" '
            f'viewBox="0 {lanes.start * self.pitch} 100 {len(lanes) * self.pitch}" '
            f'preserveAspectRatio="none" aria-hidden="true">{"".join(content)}</svg>'
        )

    def along_each(self, shapes: Callable[[float], str]) -> Markup:
        """The same shapes on every lane. `shapes` takes the unit, and centres them on y = 0."""
        drawn, every = shapes(self.unit), range(len(self.lanes))
        groups = [
            f'<g data-lane="{lane.number}" transform="translate(0 {self.centre(index):g})">'
            f"{drawn}</g>"
            for index, lane in enumerate(self.lanes)
        ]
        # The browser lays a later band out only when it comes into sight.
        bands = (every[at : at + BAND_OF_LANES] for at in every[::BAND_OF_LANES])
        return Markup().join(
            self.drawing(groups[band.start : band.stop], "later" * bool(band.start), band)
            for band in bands
        )


def by_word(scene: Scene) -> bool:
    """A lane for each token would be too many lanes, or lanes for halves of letters."""
    return len(scene.run.ids) > UNGROUPED_TOKENS or any(label.has_bytes for label in scene.labels)


def layout_of(scene: Scene) -> Layout:
    if not by_word(scene):
        return Layout(tuple(Lane(range(at, at + 1)) for at in range(len(scene.run.ids))))
    return _grouped(scene.pieces, scene.state[WORD], scene.state.token)


@lru_cache(maxsize=2)
def _grouped(pieces: tuple[bytes, ...], opened: int | None, pinned: int | None) -> Layout:
    lanes: list[Lane] = []
    for word, span in enumerate(word_spans(pieces), start=1):
        pinned_inside = pinned is not None and pinned - 1 in span[:-1]
        if len(span) > 1 and (word == opened or pinned_inside):
            lanes += [Lane(range(at, at + 1), word if at == span.start else None) for at in span]
        else:
            lanes.append(Lane(span, word if len(span) > 1 else None))
    return Layout(tuple(lanes))


def band(*stations: tuple[float, float, float]) -> str:
    """The outline of a ribbon through stations of (x, centre, thickness)."""
    edge = [(x, y - thickness / 2) for x, y, thickness in stations]
    back = [(x, y + thickness / 2) for x, y, thickness in reversed(stations)]
    return f"M{curve(*edge)}L{curve(*back)}Z"


def curve(*points: tuple[float, float]) -> str:
    """A line through the points that is level at each of them."""
    (x, y), *rest = points
    steps = [f"{x:g} {y:.1f}"]
    for next_x, next_y in rest:
        middle = (x + next_x) / 2
        steps.append(f"C{middle:g} {y:.1f} {middle:g} {next_y:.1f} {next_x:g} {next_y:.1f}")
        x, y = next_x, next_y
    return "".join(steps)


def shape(classes: str, outline: str) -> str:
    return f'<path class="{classes}" d="{outline}"/>'
