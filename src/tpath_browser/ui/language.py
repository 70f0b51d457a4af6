"""The page's words in one language. English is written in the code; others are in catalogues."""

import gettext
import io
from functools import cache
from pathlib import Path

from markupsafe import Markup, escape

CATALOGUES = Path(__file__).parents[1] / "strings"  # the build puts them there
RIGHT_TO_LEFT = frozenset({"ar"})


def translatable(message: str) -> str:
    """Marks a message in a table for the catalogue. `say` translates it when it is shown."""
    return message


@cache
def _template(message: str) -> str:
    return str(escape(message))


def _filled(message: str, values: dict[str, object]) -> Markup:
    """What Markup.format does, but with str's own formatter, which is many times faster."""
    safe = {k: v if isinstance(v, int | float) else escape(v) for k, v in values.items()}
    return Markup(_template(message).format_map(safe))


class Language:
    def __init__(self, code: str, catalogue: bytes) -> None:
        self.code = code
        self.rtl = code in RIGHT_TO_LEFT
        self._catalogue = gettext.GNUTranslations(io.BytesIO(catalogue))

    def say(self, message: str, /, **values: object) -> Markup:
        """Translate a message and fill its {names}. Values are escaped unless they are markup."""
        return _filled(self._catalogue.gettext(message), values)

    def count(self, one: str, many: str, n: int, /, **values: object) -> Markup:
        """Like `say`, in the plural form that `n` takes. {n} stands for the number."""
        return _filled(self._catalogue.ngettext(one, many, n), {"n": f"{n:,}", **values})


@cache
def shipped_language(code: str) -> Language:
    return Language(code, (CATALOGUES / f"{code}.mo").read_bytes())
