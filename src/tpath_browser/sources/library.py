"""All the sources of one edition."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import accumulate, pairwise

from tpath_browser.model.tokenizer import Tokenizer
from tpath_browser.sources.engine import InPage
from tpath_browser.sources.manifest import Edition, ModelCard
from tpath_browser.sources.models import Backend, Model
from tpath_browser.sources.source import Read


class LazyTokenizer:
    """One that is fetched only when a view wants it."""

    cheap = False

    def __init__(self, path: str, cuts: Mapping[str, list[int]], read: Read) -> None:
        self._path, self._cuts, self._read = path, cuts, read
        self.tokenizer: Tokenizer | None = None

    @property
    def known(self) -> bool:
        return self.tokenizer is not None

    def pieces(self, text: str) -> list[bytes] | None:
        """None until the tokenizer has come, unless the build has cut this text."""
        if text in self._cuts:
            ends = accumulate(self._cuts[text], initial=0)
            return [text.encode()[start:stop] for start, stop in pairwise(ends)]
        return self.tokenizer.pieces(text) if self.tokenizer else None

    async def get(self) -> None:
        from tpath_browser.model.o200k import O200k  # the page starts without it

        self.tokenizer = O200k(await self._read(self._path))


@dataclass(frozen=True, eq=False)
class Library:
    edition: Edition
    models: dict[str, Model]  # by key
    o200k: LazyTokenizer

    def model(self, key: str | None) -> Model:
        return self.models[self.edition.model(key).key]


async def open_library(
    edition: Edition, read: Read, large: Callable[[ModelCard], Backend]
) -> Library:
    """`large` gives the backend for a model that does not run in the page."""
    models = {}
    for card in edition.models:
        backend = InPage(card, read) if card.in_page else large(card)
        files = await read(card.tokenizer), await read(card.head_scores)
        models[card.key] = Model(card, *files, read, backend)
    return Library(edition, models, LazyTokenizer(edition.o200k, edition.o200k_cuts, read))
