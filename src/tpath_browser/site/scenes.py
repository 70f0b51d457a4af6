"""Scenes outside the browser, where every question is answered at once."""

from dataclasses import dataclass, field
from pathlib import Path

from tpath_browser.compute import gpt2
from tpath_browser.compute.course import course_run
from tpath_browser.compute.packing import Arrays, decompress
from tpath_browser.compute.questions import Logits, Question
from tpath_browser.compute.recording import TRACE_FILE
from tpath_browser.compute.run import Run
from tpath_browser.compute.sampling import Ranking
from tpath_browser.compute.weights import Weights
from tpath_browser.edition import Edition
from tpath_browser.prompt import prompt_ids
from tpath_browser.runs import Model
from tpath_browser.site.models import PreparedModel
from tpath_browser.site.strings import build_language
from tpath_browser.state import State
from tpath_browser.views.scene import Scene


@dataclass(eq=False)
class ReadyScene(Scene):
    answers: dict[str, Path] = field(default_factory=dict)  # the recording's files, by name
    weights: Weights | None = None

    def ask(self, question: Question, run: Run | None = None) -> Arrays:
        self._learn(question, run or self.run)
        return super().ask(question, run)

    def ranking(self, position: int | None = None, run: Run | None = None) -> Ranking:
        position, run = self.position if position is None else position, run or self.run
        if position not in run.rankings:
            self._learn(Logits(position), run)
        return super().ranking(position, run)

    def _learn(self, question: Question, run: Run) -> None:
        if question in run.answers or run.origin == "course":
            return
        if run.origin == "recording" and question.file_name in self.answers:
            run.learn(question, _read(self.answers[question.file_name]))
        elif self.weights and run.trace:
            run.learn(question, question.answer(self.weights, run.trace))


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
