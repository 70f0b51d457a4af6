"""The ways to deliver one app: from a host, from a folder, as one file, or inside an LMS."""

import base64
from enum import StrEnum

from markupsafe import escape

from tpath_browser.build.files import Files, read
from tpath_browser.build.formats.scorm import manifest
from tpath_browser.build.pages.shell import Shell

LICENCES = "licences.txt"
_PIECE = 1_500_000  # bytes a script: a larger one would freeze the page while it is read


class Format(StrEnum):
    SITE = "site"
    OFFLINE = "offline"
    SCORM = "scorm"


def as_site(shell: Shell, files: Files, licences: str) -> Files:
    # Without .nojekyll, GitHub Pages would drop some files.
    return files | {"index.html": shell.render(), LICENCES: licences.encode(), ".nojekyll": b""}


def as_scorm(shell: Shell, files: Files, licences: str) -> Files:
    content = files | {"index.html": shell.render(), LICENCES: licences.encode()}
    title = shell.titles[shell.edition.language or "ar"]
    return content | {"imsmanifest.xml": manifest(title, sorted(content))}


def as_folder(shell: Shell, files: Files, licences: str) -> Files:
    """A page opened from a file may load scripts and nothing else, so each file becomes some."""
    scripts: Files = {}
    for path, content in files.items():
        data = read(content)
        for number, start in enumerate(range(0, len(data) or 1, _PIECE)):
            more = b"true" if start + _PIECE < len(data) else b"false"
            piece = base64.b64encode(data[start : start + _PIECE])
            scripts[f"{path}.{number}.js"] = b'tpath.piece("%b", %b);\n' % (piece, more)
    return scripts | {"index.html": shell.render("scripts"), LICENCES: licences.encode()}


def as_one_file(shell: Shell, files: Files, licences: str) -> Files:
    payload = [
        f'<script type="application/octet-stream" data-file="{escape(path)}">'
        f"{base64.b64encode(read(files[path])).decode()}</script>"
        for path in sorted(files)
    ]
    payload.append(f'<template id="licences"><pre>{escape(licences)}</pre></template>')
    return {"index.html": shell.render("page", "\n".join(payload))}
