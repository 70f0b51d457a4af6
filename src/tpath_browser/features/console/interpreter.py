"""Runs a student's code as a notebook cell does: names are kept, and the last value is shown."""

import ast
import io
import linecache
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any, NamedTuple

SHOWN_CHARACTERS = 20_000
FILE = "<console>"
OnPrint = Callable[[str], object]  # told at once, since the code may never end


class Outcome(NamedTuple):
    printed: str = ""
    left_out: int = 0  # characters that were printed beyond the limit
    error: str = ""  # a traceback, or ""


class _Paper(io.StringIO):
    """Only counts what no longer fits, so that a loop that prints cannot fill the memory."""

    def __init__(self, on_print: OnPrint) -> None:
        super().__init__()
        self.left_out, self._on_print = 0, on_print

    def write(self, text: str) -> int:
        room = SHOWN_CHARACTERS - self.tell()
        self.left_out += max(0, len(text) - room)
        if super().write(text[:room]):
            self._on_print(text[:room])
        return len(text)

    def close(self) -> None:
        """What was printed must stay readable, whatever the code does to sys.stdout."""


def run_code(code: str, names: dict[str, Any], on_print: OnPrint = len) -> Outcome:
    paper, error = _Paper(on_print), ""
    linecache.cache[FILE] = (len(code), None, code.splitlines(keepends=True), FILE)
    try:
        with redirect_stdout(paper), redirect_stderr(paper):
            _execute(code, names)
    except BaseException as raised:  # exit() too must end only the code
        report = traceback.TracebackException.from_exception(raised)
        while report.stack and report.stack[0].filename != FILE:
            del report.stack[0]  # our own frames mean nothing to the student
        error = "".join(report.format())[-SHOWN_CHARACTERS:]
    return Outcome(paper.getvalue(), paper.left_out, error)


def _execute(code: str, names: dict[str, Any]) -> None:
    module = ast.parse(code, FILE)
    last = module.body[-1] if module.body else None
    if not isinstance(last, ast.Expr):
        exec(compile(module, FILE, "exec"), names)
        return
    module.body.pop()
    exec(compile(module, FILE, "exec"), names)
    if (value := eval(compile(ast.Expression(last.value), FILE, "eval"), names)) is not None:
        print(repr(value))
