"""A built site, before it is written anywhere: each path with its content."""

import gzip
import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

Content = bytes | Path  # large files stay in the cache until they are needed
Files = dict[str, Content]

# The boot script inflates files with this ending itself, since not every host compresses.
# A plain ".gz" would not do: some hosts send that in a way that the browser has inflated already.
COMPRESSED = ".gz.bin"


def read(content: Content) -> bytes:
    return content if isinstance(content, bytes) else content.read_bytes()


def hashed_name(stem: str, suffix: str, data: bytes) -> str:
    """A name that changes with the content, so that a redeploy never mixes versions."""
    return f"{stem}-{hashlib.sha256(data).hexdigest()[:12]}{suffix}"


def compress(data: bytes) -> bytes:
    packed = gzip.compress(data, mtime=0)
    return packed[:9] + b"\xff" + packed[10:]  # this byte would name the builder's system


def pack(files: Mapping[str, bytes]) -> bytes:
    """Many files as one, for the boot script's `unpack`: a line of names and sizes, then all."""
    names = sorted(files)
    index = json.dumps([(name, len(files[name])) for name in names]).encode()
    return compress(b"".join([index, b"\n", *(files[name] for name in names)]))
