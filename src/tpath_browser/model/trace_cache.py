"""The few recent traces that a new prompt may share work with."""

from tpath_browser.model.trace import Trace


class Memory:
    """The last intact pass, the last altered one, and one that was left unfinished."""

    def __init__(self) -> None:
        self._kept: dict[str, Trace] = {}

    def keep(self, trace: Trace) -> None:
        self._kept.pop("unfinished", None)
        role = "unfinished" if not trace.complete else "altered" if trace.off else "intact"
        self._kept[role] = trace

    def traces(self) -> list[Trace]:
        return list(self._kept.values())
