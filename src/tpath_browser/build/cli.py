"""Starts the `tpath` command, and ends it with one sentence when it fails."""

import atexit
import signal
import sys

from tpath_browser.build import ctrl_c
from tpath_browser.build.errors import BuildError


def main() -> None:
    with ctrl_c.ending_at_once():
        from tpath_browser.build.commands import app
        from tpath_browser.build.progress import console

    try:
        app(prog_name="tpath")
    except KeyboardInterrupt:
        sys.exit(130)
    except BuildError as error:
        console.print(str(error))
        sys.exit(1)
    except OSError as error:
        where = f" {error.filename}" if error.filename else " the files"
        console.print(f"Cannot read or write{where}: {error.strerror or error}.")
        sys.exit(1)
    finally:
        atexit.register(signal.signal, signal.SIGINT, signal.SIG_DFL)  # unloading is slow too
