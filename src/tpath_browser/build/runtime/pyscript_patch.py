"""The few changes that let PyScript start from file:// and in a sandbox.

Each hands one step over to `tpathHost`, which assets/boot.js defines in the page and its workers.
"""

import re

from tpath_browser.build.errors import BuildError

# (what is there, what replaces it, how often). PyScript holds its worker's source as a string,
# so what both the page and a worker do is there twice.
_CHANGES = (
    # Modules cannot be imported by address from file://, or from a host with wrong media types.
    (r"module:import\(\w\)", "module:tpathHost.importPyodide()", 2),
    (r"const\{url:(\w+)\}=import\.meta", r"const \1=location.href", 1),
    (r'error:\(\)=>import\("[^"]+"\),', "", 1),  # this plugin loads even when switched off
    (r"//# sourceMappingURL=\S+", "", 1),
    # Where storage is denied, opening a database throws.
    (r"indexedDB\.open\(", "tpathHost.openEmptyDatabase(", 2),
    # Module workers cannot start from an opaque origin.
    (r'URL\.createObjectURL(?=\(new Blob\(\["/\*@\*/")', "tpathHost.workerAddress", 1),
    (r'\{type:"module"\}', '{type:"classic"}', 1),
)


def patch_pyscript(source: str) -> str:
    for pattern, replacement, expected in _CHANGES:
        source, found = re.subn(pattern, replacement, source)
        if found != expected:
            raise BuildError(
                f"This version of PyScript has {pattern} {found}, not {expected} times."
            )
    return f"/* Modified by Transformer Path: see build/runtime/pyscript_patch.py. */\n{source}"
