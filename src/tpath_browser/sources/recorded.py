"""The runs that a model's prompt can have: tokens only, recorded, or live."""

from tpath_browser.model.provenance import Provenance
from tpath_browser.model.tokenizer import Tokenizer
from tpath_browser.model.trace import Trace
from tpath_browser.model.weights import Arrays
from tpath_browser.sources.manifest import Example, ModelCard
from tpath_browser.sources.run import Run
from tpath_browser.sources.wire.recording import replay


class Model:
    """What the page holds of a model from the start, without its weights."""

    def __init__(self, card: ModelCard, tokenizer: Arrays, head_scores: Arrays) -> None:
        self.card = card
        self.tokenizer = Tokenizer(tokenizer)
        self.head_scores = head_scores
        self._measured = Provenance("measured", card.name)

    def example(self, ids: tuple[int, ...]) -> Example | None:
        return next((example for example in self.card.examples if example.ids == ids), None)

    def tokens_only(self, ids: tuple[int, ...]) -> Run:
        config, piece = self.card.config, self.tokenizer.piece
        return Run("tokenizer", config, ids, piece, None, self._measured, self._measured)

    def recorded(self, ids: tuple[int, ...], recording: Arrays | None = None) -> Run:
        run = self.tokens_only(ids)
        run.origin = "recording"
        run.trace = replay(run.config, ids, recording) if recording else None
        return run

    def live(self, ids: tuple[int, ...], trace: Trace | None = None) -> Run:
        run = self.tokens_only(ids)
        run.origin, run.trace = "live", trace
        run.values = Provenance("measured", self.card.name, compressed=True, altered=bool(run.off))
        return run
