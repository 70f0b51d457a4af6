"""`python -m tpath_browser.site` is `tpath`."""

from tpath_browser.site.cli import main

main()
