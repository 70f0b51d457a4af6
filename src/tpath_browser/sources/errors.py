"""The one kind of failure that a source reports."""


class SourceError(Exception):
    """`cause` is one that features/page/notices.py has words for."""

    def __init__(self, cause: str, file: str = "", details: str = "") -> None:
        super().__init__(details or f"{file}: {cause}")
        self.cause, self.file = cause, file
