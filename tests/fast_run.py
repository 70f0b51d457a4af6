"""`pytest --fast` leaves out whatever needs a browser, PyTorch, GPT-2 or a whole site."""

import re
from pathlib import Path

BROWSER_TESTS = Path(__file__).with_name("browser")
IMPORTS_PYTORCH = re.compile(rb"^(import|from) (torch|transformers)\b", re.MULTILINE)
SLOW_FIXTURES = {"gpt2_folder"}  # every fixture that has GPT-2 in it comes from these


def pytest_addoption(parser):
    parser.addoption("--fast", action="store_true", help=__doc__)


def pytest_ignore_collect(collection_path, config):
    """These are not even imported, which alone takes seconds."""
    if not config.getoption("fast"):
        return None
    is_test = collection_path.match("test_*.py")
    needs_pytorch = is_test and IMPORTS_PYTORCH.search(collection_path.read_bytes())
    return bool(collection_path == BROWSER_TESTS or needs_pytorch) or None


def pytest_collection_modifyitems(config, items):
    def slow(item):
        return item.get_closest_marker("slow") or SLOW_FIXTURES.intersection(item.fixturenames)

    if config.getoption("fast"):
        config.hook.pytest_deselected(items=list(filter(slow, items)))
        items[:] = [item for item in items if not slow(item)]
