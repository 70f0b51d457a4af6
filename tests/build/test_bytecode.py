import pytest

from tpath_browser.build.errors import BuildError
from tpath_browser.build.runtime.bytecode import compile_sources


def test_the_same_source_gives_the_same_bytecode():
    files = {"app/words.py": b'known = "a" in {"a", "b", "c", "d"}', "app/data.mo": b"kept"}
    compiled = compile_sources(files)
    assert compiled.keys() == {"app/words.pyc", "app/data.mo"}
    assert compiled == compile_sources(dict(reversed(files.items())))


def test_a_syntax_error_is_shown_with_its_place():
    with pytest.raises(BuildError, match=r'"app/broken.py", line 2'):
        compile_sources({"app/broken.py": b"x = 1\ndef ("})
