"""Serves a built site on loopback, the way GitHub Pages would."""

import functools
import gzip
import sys
from collections.abc import Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from typing import Any, ClassVar
from urllib.parse import unquote, urlsplit

from tpath_browser.build.files import Content, read
from tpath_browser.build.progress import console

_COMPRESSIBLE = (".html", ".txt", ".wasm")
_LOST_CACHE = "Files have gone from the build's cache: stop the server and start it again"


class Handler(BaseHTTPRequestHandler):
    server: "Server"
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    media_types: ClassVar[dict[str, str]] = {
        ".html": "text/html; charset=utf-8",
        ".txt": "text/plain; charset=utf-8",
        ".js": "text/javascript",
        ".wasm": "application/wasm",
        ".woff2": "font/woff2",
    }

    def do_GET(self) -> None:
        path = unquote(urlsplit(self.path).path)
        name = path.removeprefix(self.server.prefix) or "index.html"
        if name in self.server.files:
            self.send_file(name)
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    do_HEAD = do_GET

    def send_file(self, name: str) -> None:
        content, suffix = self.server.files[name], PurePosixPath(name).suffix
        zipped = suffix in _COMPRESSIBLE and "gzip" in self.headers.get("Accept-Encoding", "")
        try:
            body = _gzipped(content) if zipped else read(content)
        except OSError:
            self.server.report_lost_cache()
            self.send_error(HTTPStatus.SERVICE_UNAVAILABLE, explain=_LOST_CACHE)
            return
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", self.media_types.get(suffix, "application/octet-stream"))
        self.send_header("Content-Length", str(len(body)))
        # Only the files at the top have no hash in their names.
        self.send_header("Cache-Control", "max-age=600" if "/" in name else "no-cache")
        if zipped:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def end_headers(self) -> None:
        self.send_header("Access-Control-Allow-Origin", "*")  # a sandboxed frame needs it
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """A page asks for many files, and none of that is news."""


class Server(ThreadingHTTPServer):
    request_queue_size = 64
    allow_reuse_address = sys.platform != "win32"  # there it would share a port that is in use

    def __init__(
        self,
        files: Mapping[str, Content],
        port: int = 0,
        prefix: str = "/",
        handler: type[Handler] = Handler,
    ) -> None:
        super().__init__(("127.0.0.1", port), handler)
        self.files, self.prefix = files, prefix
        self._cache_is_lost = False
        for name, content in files.items():
            if name.endswith(_COMPRESSIBLE):
                _gzipped(content)  # now, so that the first visit does not wait for it

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.server_port}{self.prefix}"

    def report_lost_cache(self) -> None:
        if not self._cache_is_lost:
            self._cache_is_lost = True
            console.print(f"{_LOST_CACHE}.")

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a cancelled download is no fault
            super().handle_error(request, client_address)


@functools.lru_cache(maxsize=16)
def _gzipped(content: Content) -> bytes:
    return gzip.compress(read(content), compresslevel=6)
