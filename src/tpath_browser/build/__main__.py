"""`python -m tpath_browser.build` is `tpath`."""

from tpath_browser.build.cli import main

main()
