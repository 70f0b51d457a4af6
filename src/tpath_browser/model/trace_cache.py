"""The few recent traces that a new prompt may share work with."""

from collections.abc import Iterable, Sequence

from tpath_browser.model.edits import Edits, agree_through
from tpath_browser.model.trace import BlockTrace, Trace

LONG = 48  # tokens


class TraceCache:
    """The last intact pass, the last altered one, and one that was left unfinished."""

    def __init__(self) -> None:
        self._kept: dict[str, Trace] = {}

    def keep(self, trace: Trace) -> None:
        self._kept.pop("unfinished", None)
        role = "unfinished" if not trace.complete else "altered" if trace.edits else "intact"
        self._kept[role] = trace

    def make_room(self, ids: Sequence[int]) -> None:
        """A long trace is large, so it goes before a prompt that can use little of it is run."""
        self._kept = {
            role: trace
            for role, trace in self._kept.items()
            if len(trace.ids) <= LONG + 2 * shared_prefix(ids, trace.ids)
        }

    def traces(self) -> list[Trace]:
        return list(self._kept.values())


def reusable(
    earlier: Iterable[Trace], ids: Sequence[int], edits: Edits, block: int
) -> BlockTrace | None:
    """A prompt's first tokens in one block, where an earlier pass has computed them.

    A token sees only those before it, so a shared prefix has the same values in both.
    """
    matches = [
        other.blocks[block].rows(stop=shared_prefix(ids, other.ids))
        for other in earlier
        if block < len(other.blocks) and agree_through(block, edits, other.edits)
    ]
    return max(matches, key=len, default=None) or None


def shared_prefix(one: Sequence[int], other: Sequence[int]) -> int:
    """How many ids two prompts have in common at their start."""
    differences = (i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))
