"""The Python that students read is the Python that runs."""

import ast
import re
import sys
from pathlib import Path

from tests.markup import values_of, words_of
from tpath_browser.build.pages.listings import listings
from tpath_browser.build.paths import PACKAGE
from tpath_browser.features.page.next_token import next_token
from tpath_browser.model.activations import STAGES


def functions_in(source):
    found = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef))
    return [(node.name, ast.dump(node)) for node in found]


def calls_during(work):
    """The file and the name of each function that runs."""
    seen, before = set(), sys.getprofile()
    sys.setprofile(lambda frame, *_: seen.add((frame.f_code.co_filename, frame.f_code.co_name)))
    try:
        work()
    finally:
        sys.setprofile(before)
    return {(Path(file), name) for file, name in seen}


def test_each_stage_has_a_listing():
    assert tuple(values_of("data-listing", listings())) == STAGES


def test_what_is_listed_runs_and_all_of_the_model_that_runs_is_listed(scene_at):
    ran = calls_during(
        lambda: next_token(scene_at("text=نص لا يجري إلا هنا&t=3", model="arabic"), 0)
    )
    listed = set()
    for file, code in re.findall(r'<pre[^>]*aria-label="(.*?)"[^>]*>(.*?)</pre>', listings(), re.S):
        path, shown = PACKAGE.parent / file, functions_in(words_of(code))
        assert set(shown) <= set(functions_in(path.read_bytes()))
        listed |= {(path, name) for name, _ in shown}
    assert listed - ran == set()
    of_the_model = {(path, name) for path, name in ran if path.match("model/gpt2.py")}
    assert of_the_model - listed == set() != of_the_model
