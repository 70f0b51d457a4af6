"""A student's answers, as the browser or the LMS keeps them. Every later release must read this.

    {"version": 1, "answers": {"mask": "right", "residual": "replaced"}}

Questions and choices go by name, so answers outlast a change of order, language or model.
Names that a release does not know are kept and not counted.
"""

import json

VERSION = 1
RIGHT = "right"  # the name of every question's right choice


def read_answers(progress: str) -> dict[str, str]:
    """What cannot be read counts as no answers."""
    try:
        answers = json.loads(progress)["answers"]
        return {name: choice for name, choice in answers.items() if isinstance(choice, str)}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {}


def write_answers(answers: dict[str, str]) -> str:
    return json.dumps({"version": VERSION, "answers": answers}, separators=(",", ":"))
