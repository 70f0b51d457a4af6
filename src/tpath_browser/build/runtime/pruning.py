"""What the page gets of the standard library and numpy. The console gets all of both."""

from collections.abc import Mapping

# What the app may use, and what that imports in turn. A package's name covers its modules.
# Those that are frozen into the interpreter, such as os, need no file.
STANDARD_LIBRARY = """
    __future__ _ast_unparse _colorize _compat_pickle _opcode_metadata _py_warnings _pyodide _ssl
    _weakrefset annotationlib ast asyncio base64 bisect codeop collections colorsys
    compression.__init__ compression._common concurrent.__init__ concurrent.futures.__init__
    concurrent.futures._base contextlib contextvars copy copyreg dataclasses datetime dis
    encodings.__init__ encodings.aliases encodings.ascii encodings.cp437 encodings.latin_1
    encodings.unicode_escape encodings.utf_8 encodings.utf_16_be encodings.utf_16_le
    encodings.utf_16 encodings.utf_32_le enum fnmatch functools gettext glob hashlib heapq
    html.__init__ html.entities importlib.__init__ importlib._abc importlib.abc importlib.readers
    importlib.resources inspect ipaddress json keyword linecache locale logging.__init__ numbers
    opcode operator pathlib pickle platform pyodide random re reprlib selectors shutil signal socket
    ssl string struct subprocess sysconfig.__init__ tempfile textwrap threading token tokenize
    traceback types typing urllib.__init__ urllib.parse warnings weakref zipfile
""".split()

_STANDARD_LEFT_OUT = """
    asyncio.__main__ asyncio.proactor_events asyncio.tools asyncio.windows_events
    asyncio.windows_utils json.__main__ json.tool pyodide.console pyodide.http zipfile.__main__
""".split()

_NUMPY_LEFT_OUT = """
    _configtool _core._multiarray_tests _core._operand_flag_tests _core._rational_tests
    _core._reduction_loop_tests _core._simd _core._struct_ufunc_tests _core._umath_tests
    _pyinstaller conftest core ctypeslib doc f2py fft lib.recfunctions linalg._umath_linalg
    linalg.lapack_lite ma matlib polynomial random testing typing.mypy_plugin
""".split()

_NUMPY_REPLACED = {
    # These only attach help texts.
    "numpy/_core/_add_newdocs.py": b"",
    "numpy/_core/_add_newdocs_scalars.py": b"",
    # LAPACK is a third of a megabyte, and np.linalg.norm does without it.
    "numpy/linalg/_umath_linalg.py": b"""
def __getattr__(name):
    raise AttributeError(f"The page's numpy has no LAPACK, so no {name}: see pruning.py.")
""",
}


def prune_standard_library(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {
        name: data
        for name, data in files.items()
        if _is_among(name, STANDARD_LIBRARY) and not _is_among(name, _STANDARD_LEFT_OUT)
    }


def prune_numpy(files: Mapping[str, bytes]) -> dict[str, bytes]:
    left_out = [f"numpy.{module}" for module in _NUMPY_LEFT_OUT]
    kept = {
        name: data
        for name, data in files.items()
        if name.endswith((".py", ".so")) and "/tests/" not in name and not _is_among(name, left_out)
    }
    return kept | _NUMPY_REPLACED


def _is_among(file_name: str, modules: list[str]) -> bool:
    dotted = file_name.replace("/", ".")
    return any(dotted.startswith(f"{module}.") for module in modules)
