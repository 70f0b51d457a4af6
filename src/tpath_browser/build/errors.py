"""The one kind of failure that the command line reports without a traceback."""


class BuildError(Exception):
    """Its message is one sentence that names the cause."""
