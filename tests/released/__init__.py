"""Links, course files and stored answers of release 1.0.0, with what its own code made of them.

Lecturers and students still hold these, so a sample is never changed to suit newer code.
A `view` has the keys that differed from their defaults, and `ids` are the prompt's tokens.
`suspend_data` is what a SCORM package left in the LMS: that `link` and that `progress`.
"""

import json
from pathlib import Path

FOLDER = Path(__file__).parent
LINKS, COURSES, STORED = (
    json.loads((FOLDER / f"{name}.json").read_text("utf-8"))
    for name in ("links", "courses", "stored")
)
