"""Scenes outside the browser, where every query is answered at once."""

from dataclasses import dataclass, field
from pathlib import Path

from tpath_browser.analysis.queries import Logits, Query
from tpath_browser.app.prompt import prompt_ids
from tpath_browser.app.state import State
from tpath_browser.build.models.prepare import PreparedModel
from tpath_browser.build.pages.strings import build_language
from tpath_browser.model import gpt2
from tpath_browser.model.sampling import Ranking
from tpath_browser.model.weights import Arrays, Weights
from tpath_browser.sources.example.run import course_run
from tpath_browser.sources.manifest import Edition
from tpath_browser.sources.recorded import Model
from tpath_browser.sources.run import Run
from tpath_browser.sources.wire.packing import decompress
from tpath_browser.sources.wire.recording import TRACE_FILE
from tpath_browser.ui.scene import Scene


@dataclass(eq=False)
class ReadyScene(Scene):
    answers: dict[str, Path] = field(default_factory=dict)  # the recording's files, by name
    weights: Weights | None = None

    def ask(self, query: Query, run: Run | None = None) -> Arrays:
        self._learn(query, run or self.run)
        return super().ask(query, run)

    def ranking(self, position: int | None = None, run: Run | None = None) -> Ranking:
        position, run = self.position if position is None else position, run or self.run
        if position not in run.rankings:
            self._learn(Logits(position), run)
        return super().ranking(position, run)

    def _learn(self, query: Query, run: Run) -> None:
        if query in run.answers or run.origin == "course":
            return
        if run.origin == "recording" and query.file_name in self.answers:
            run.learn(query, _read(self.answers[query.file_name]))
        elif self.weights and run.trace:
            run.learn(query, query.answer(self.weights, run.trace))


def _read(file: Path) -> Arrays:
    return decompress(file.read_bytes())


def ready_scene(
    state: State, edition: Edition, prepared: PreparedModel, weights: Weights | None = None
) -> Scene:
    """The scene that the page would reach. With `weights`, they stand in for the live model."""
    card, files = prepared.card, prepared.files
    model = Model(card, _read(files[card.tokenizer]), _read(files[card.head_scores]))
    ids, answers = prompt_ids(state, card, model.tokenizer), {}
    if state.source == "course":
        run = course_run(state.lang)
    elif weights:
        run = model.live(ids, gpt2.forward(weights, ids, state.off))
        run.intact = model.live(ids, gpt2.forward(weights, ids)) if state.off else None
    elif example := model.example(ids):
        answers = {f.name: f for path, f in files.items() if path.startswith(example.folder)}
        run = model.recorded(ids, _read(answers[TRACE_FILE]))
    else:
        run = model.tokens_only(ids)
    shared = (edition, build_language(state.lang), model.tokenizer, model.head_scores)
    return ReadyScene(state, run, *shared, answers=answers, weights=weights)
