"""Where a number came from. It travels with the data, and the page's chips are drawn from it."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Provenance:
    kind: Literal["measured", "published", "calculated", "illustrative"]
    source: str = ""  # the model that was measured, or the paper that published it
    compressed: bool = False  # measured on the live model's 10-bit weights
    altered: bool = False  # with edits, such as parts switched off
    from_illustrative: bool = False  # exact arithmetic, but on invented input

    @property
    def starred(self) -> bool:
        return self.kind == "illustrative" or self.from_illustrative


ILLUSTRATIVE = Provenance("illustrative")


def calculated(*inputs: Provenance) -> Provenance:
    """The provenance of exact arithmetic on these inputs."""
    return Provenance("calculated", from_illustrative=any(given.starred for given in inputs))
