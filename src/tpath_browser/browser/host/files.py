"""The site's own files, whether they are on a host, in a folder or inside the page."""

import zlib

from js import tpath
from pyodide.ffi import JsException

from tpath_browser.model.weights import Arrays
from tpath_browser.sources.errors import SourceError
from tpath_browser.sources.wire.packing import decompress


def is_missing(error: JsException) -> bool:
    return getattr(error, "fault", "") == "missing"


async def fetch_bytes(path: str) -> bytes:
    """`path` is relative to the site, or a whole address such as a font's `data:` one."""
    try:
        data: bytes = (await tpath.read(path)).to_bytes()
    except JsException as error:
        cause = "missing" if is_missing(error) else "file"
        raise SourceError(cause, path, error.message) from error
    return data


async def fetch_arrays(path: str) -> Arrays:
    """A damaged file counts as one that did not arrive."""
    try:
        return decompress(await fetch_bytes(path))
    except zlib.error as error:
        tpath.distrust(path)
        raise SourceError("file", path) from error
