"""A student's answers, as the browser or the LMS keeps them. Every later release must read this.

    {"version": 1, "answers": {"mask": "right"}, "subjects": {"mask": "5e0c19ab"}}

Questions and choices go by name, so answers outlast a change of order, language or model.
Names that a release does not know are kept and not counted. A subject, which an answer may
lack, is a checksum of the prompt that was asked about, so that no student's text is kept with it.
"""

import json
import zlib

VERSION = 1
RIGHT = "right"  # the name of every question's right choice


def checksum(subject: str) -> str:
    return f"{zlib.crc32(subject.encode()):08x}" if subject else ""


def _read(progress: str, part: str) -> dict[str, str]:
    """What cannot be read counts as empty."""
    try:
        entries = json.loads(progress)[part]
        return {name: entry for name, entry in entries.items() if isinstance(entry, str)}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {}


def read_answers(progress: str) -> dict[str, str]:
    return _read(progress, "answers")


def read_subjects(progress: str) -> dict[str, str]:
    return _read(progress, "subjects")


def write_answers(answers: dict[str, str], subjects: dict[str, str] | None = None) -> str:
    progress = {"version": VERSION, "answers": answers}
    if about := {name: each for name, each in (subjects or {}).items() if each and name in answers}:
        progress["subjects"] = about
    return json.dumps(progress, separators=(",", ":"))


def joined(earlier: str, later: str) -> str:
    newer = read_answers(later)
    subjects = read_subjects(earlier) | dict.fromkeys(newer, "") | read_subjects(later)
    return write_answers(read_answers(earlier) | newer, subjects)
