"""The self-checks in order, and the score."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from tpath_browser.features.quiz import about_a_block as block
from tpath_browser.features.quiz import about_sampling as sampling
from tpath_browser.features.quiz import about_the_model as model
from tpath_browser.features.quiz.answers import RIGHT, read_answers
from tpath_browser.features.quiz.question import Question
from tpath_browser.ui.language import translatable
from tpath_browser.ui.scene import Scene


class Check(NamedTuple):
    name: str  # stored with the student's answer, so it never changes
    topic: str
    make: Callable[[Scene], Question]


_GENERATION, _INPUT = translatable("Generating text"), translatable("Tokens and embedding")
_SHAPE, _ATTENTION = translatable("The architecture"), translatable("How attention works")
_MLP, _SAMPLING = translatable("How the MLP works"), translatable("Choosing a token")
CHECKS = (
    Check("pass", _GENERATION, model.one_pass),
    Check("loop", _GENERATION, model.loop),
    Check("arabic", _INPUT, model.arabic_tokens),
    Check("position", _INPUT, model.position),
    Check("size", _INPUT, model.input_size),
    Check("axes", _SHAPE, model.two_axes),
    Check("residual", _SHAPE, model.residual),
    Check("norm", _SHAPE, model.layer_norm),
    Check("match", _ATTENTION, block.best_match),
    Check("mask", _ATTENTION, block.mask),
    Check("first", _ATTENTION, block.first_token),
    Check("alone", _MLP, block.mlp_alone),
    Check("gelu", _MLP, block.gelu),
    Check("temperature", _SAMPLING, sampling.temperature),
    Check("top-k", _SAMPLING, sampling.top_k),
    Check("top-p", _SAMPLING, sampling.top_p),
    Check("greedy", _SAMPLING, sampling.greedy),
)
NAMES = tuple(check.name for check in CHECKS)


class Score(NamedTuple):
    right: int
    answered: int
    asked: int

    @property
    def complete(self) -> bool:
        return self.answered == self.asked

    @property
    def percent(self) -> float:
        return 100 * self.right / self.asked


def score(progress: str, names: Collection[str] = NAMES) -> Score:
    answers = read_answers(progress)
    given = [answers[name] for name in names if name in answers]
    return Score(given.count(RIGHT), len(given), len(names))
