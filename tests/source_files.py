"""The package's modules as syntax trees, since browser/ cannot be imported outside a browser."""

import ast
from functools import cache

from tpath_browser.build.paths import PACKAGE


@cache
def trees():
    """By their paths within the package, such as "app/state.py"."""
    paths = sorted(PACKAGE.rglob("*.py"))
    return {path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_bytes()) for path in paths}


@cache
def nodes():
    return [(path, node) for path, tree in trees().items() for node in ast.walk(tree)]
