"""What a self-check is made of."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from htpy import Element, Node, div, fragment, table, tbody, td, th, tr

from tpath_browser.model.provenance import Provenance
from tpath_browser.ui.numbers import percent
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.tables import bar, column_heads


class Choice(NamedTuple):
    label: Node
    feedback: str  # why it is right, or the mistake that leads to it


@dataclass(frozen=True)
class Question:
    words: str
    right: Choice
    wrong: dict[str, Choice]  # by the name of the mistake, which is what progress stores
    view: dict[str, object]  # the keys of a link that shows the answer
    provenance: Provenance | None = None  # of its numbers, if it has any
    logits: Provenance | None = None  # of those that its probabilities were calculated from
    given: Node = None  # shown with the question
    seen: Node = None  # shown once it is answered

    def choices(self, right_name: str, seed: str) -> dict[str, Choice]:
        """In an order that the seed fixes, without any that happens to read like an earlier one."""
        distinct: dict[str, tuple[str, Choice]] = {}
        for name, choice in {right_name: self.right, **self.wrong}.items():
            distinct.setdefault(str(fragment[choice.label]), (name, choice))
        return dict(random.Random(seed).sample(list(distinct.values()), len(distinct)))


def gauged(share: float) -> Element:
    return div(".gauged")[percent(share), bar(share)]


def token_table(
    scene: Scene, tokens: Sequence[Node], *columns: tuple[Node, Sequence[Node]]
) -> Node:
    """A row for each token. A column is its heading and its cells."""
    headings = [scene.say("Token"), *(heading for heading, _ in columns)]
    rows = zip(tokens, *(cells for _, cells in columns), strict=True)
    return table(".table")[
        column_heads(headings),
        tbody[[tr[th(scope="row")[name], [td[cell] for cell in cells]] for name, *cells in rows]],
    ]
