"""Sets everything up in this checkout, then serves the page. Arguments go to `tpath serve`."""

import os
import sys

from environment import PROGRAMS, prepare, run

if __name__ == "__main__":
    prepare()
    if os.name == "posix":  # become the server, so that stopping this process stops it
        os.execv(PROGRAMS / "tpath", ["tpath", "serve", *sys.argv[1:]])
    sys.exit(run("tpath", "serve", *sys.argv[1:], cwd=None))
