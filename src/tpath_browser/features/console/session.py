"""The names that a student's code sees from one run of it to the next."""

from typing import Any

from tpath_browser.features.console.interpreter import OnPrint, Outcome, run_code
from tpath_browser.features.console.protocol import Message, take_message


class Session:
    """The page's values are made afresh for each run, so no code can change them for the next.

    A name that the student has assigned stays theirs, until the page has other values to give.
    """

    def __init__(self) -> None:
        self._messages: list[Message] = []
        self._ranking: list[Message] = []  # it comes again before each run
        self._given: dict[str, Any] = {}
        self._names: dict[str, Any] = {"__name__": "__main__"}

    def take(self, message: Message) -> None:
        match message[0]:
            case "ranking" if [message] == self._ranking:
                return
            case "ranking":
                self._ranking = [message]
                self._take_back("candidates", "logits")
            case "tokens":
                self._messages = [message]
                self._take_back(*self._given)
            case _:
                self._messages.append(message)

    def run(self, code: str, on_print: OnPrint = len) -> Outcome:
        self._take_back(*(n for n, value in self._given.items() if self._names.get(n) is value))
        for message in (*self._messages, *self._ranking):
            take_message(self._given, *message)
        for name, value in self._given.items():
            self._names.setdefault(name, value)
        return run_code(code, self._names, on_print)

    def _take_back(self, *names: str) -> None:
        for name in names:
            self._names.pop(name, None)
            self._given.pop(name, None)
