"""The self-checks' panel: one question at a time."""

from functools import partial

from htpy import Element, Node, a, b, button, div, h2, h3, p, section, span

from tpath_browser.app.keys import PROMPT
from tpath_browser.app.link import fragment
from tpath_browser.features.quiz import PROGRESS, QUESTION
from tpath_browser.features.quiz.answers import RIGHT, read_answers
from tpath_browser.features.quiz.question import Choice, Question
from tpath_browser.features.quiz.syllabus import CHECKS, score, subject
from tpath_browser.ui.panels import or_placeholder, slot
from tpath_browser.ui.provenance import chips
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.controls import view_href
from tpath_browser.ui.widgets.glyphs import glyph

SIGNS = {"right": "✓", "wrong": "✗"}


def checks(scene: Scene, *names: str) -> Node:
    """Those that are named, or else all."""
    answers = read_answers(scene.state[PROGRESS])
    numbers = [n for n, check in enumerate(CHECKS, start=1) if check.name in names or not names]
    unanswered = [n for n in numbers if CHECKS[n - 1].name not in answers]
    number = scene.state.get(QUESTION, 0)
    number = number if number in numbers else (unanswered or numbers)[0]
    # The next that is still open, going round; once none is, simply the next.
    others = [n for n in unanswered if n != number] or numbers
    following = next((n for n in others if n > number), others[0])
    chosen = answers.get(CHECKS[number - 1].name)
    onward = button(
        ".button.onward" + ".primary" * bool(chosen and unanswered),
        data_set=fragment(question=following),
        data_focus=".checks h3",
    )[scene.say("Next question") if chosen else scene.say("Skip for now"), glyph("next")]
    return [
        len(numbers) > 1 and _overview(scene, numbers, number, answers),
        div(".exercise", data_question=number)[
            or_placeholder(scene, lambda scene: _asked(scene, numbers, number, chosen))
        ],
        div(".row.check-foot")[len(numbers) > 1 and onward, _tally(scene, numbers)],
    ]


def _verdict(chosen: str | None) -> str:
    return "open" if chosen is None else "right" if chosen == RIGHT else "wrong"


def _overview(scene: Scene, numbers: list[int], current: int, answers: dict[str, str]) -> Element:
    def mark(place: int, number: int, verdict: str) -> Element:
        name = {
            "open": scene.say("Question {n}: not answered", n=place),
            "right": scene.say("Question {n}: right", n=place),
            "wrong": scene.say("Question {n}: wrong", n=place),
        }[verdict]
        return button(
            data_set=fragment(question=number),
            data_verdict=verdict,
            aria_label=name,
            aria_current="step" if number == current else None,
            tabindex=None if number == current else "-1",
        )[place, verdict in SIGNS and span(aria_hidden="true")[SIGNS[verdict]]]

    name = scene.say("The questions")
    return div(".check-marks", role="group", aria_label=name, data_arrows=len(numbers))[
        [
            mark(place, n, _verdict(answers.get(CHECKS[n - 1].name)))
            for place, n in enumerate(numbers, start=1)
        ]
    ]


def _asked(scene: Scene, numbers: list[int], number: int, chosen: str | None) -> Node:
    check, about = CHECKS[number - 1], subject(scene)
    asked = check.make(about)
    choices = asked.choices(RIGHT, seed=check.name)
    subjects = [
        (asked.logits, scene.say("the logits")),
        (asked.provenance, scene.say("this question’s numbers")),
    ]
    claims = [(provenance, words) for provenance, words in subjects if provenance]
    place = scene.say("Question {n} of {total}", n=numbers.index(number) + 1, total=len(numbers))
    return [
        div(".asked")[
            p(".muted.small")[place, " · ", scene.say(check.topic)],
            h3(tabindex="-1")[asked.words],
            asked.given,
            div(".predictions", role="group", aria_label=scene.say("Your prediction"))[
                [_choice(scene, number, name, each, chosen) for name, each in choices.items()]
            ],
        ],
        chosen
        and div(".answered")[
            _feedback(scene, asked, chosen),
            asked.seen,
            _view_link(scene, about, asked, number),
        ],
        bool(claims) and chips(scene, *claims),
    ]


def _choice(scene: Scene, number: int, name: str, choice: Choice, chosen: str | None) -> Element:
    verdict = _verdict(name) if chosen and name in (chosen, RIGHT) else None
    note = scene.say("Your answer") if name == chosen else scene.say("The right answer")
    return button(
        ".choice",
        data_action="answer",
        data_in_place=True,
        data_focus=".checks .feedback",
        data_number=number,
        data_choice=name,
        data_verdict=verdict,
        aria_disabled="true" if chosen else None,
    )[span[choice.label], verdict and span(".choice-note")[note, " ", SIGNS[verdict]]]


def _feedback(scene: Scene, asked: Question, chosen: str) -> Element:
    mistake = asked.wrong.get(chosen)
    return div(".feedback", tabindex="-1", data_verdict=_verdict(chosen))[
        p[
            b[scene.say("Right.") if chosen == RIGHT else scene.say("Not quite.")],
            mistake and [" ", mistake.feedback],
            " ",
            asked.right.feedback,
        ]
    ]


def _view_link(scene: Scene, about: Scene, asked: Question, number: int) -> Element:
    source = {} if about is scene else {"source": "course"}
    # The questions are about the first head of the first block, unless they name another.
    link = fragment(**source | {"block": 1, "head": 1} | asked.view | {"question": number})
    words = (
        scene.say("See it in the course example")
        if "source=course" in link
        else scene.say("See it for yourself")
    )
    keys = {name: getattr(about.state, name) for name in PROMPT}
    prompt = {name: value for name, value in keys.items() if value and name not in asked.view}
    href = view_href(scene, f"{fragment(**prompt)}&{link}".lstrip("&"))
    return a(".button.see-it", href=href, data_action="see-answer", data_view=link)[
        glyph("magnifier"), words
    ]


def _tally(scene: Scene, numbers: list[int]) -> Node:
    names = [CHECKS[number - 1].name for number in numbers]
    result = score(scene.state[PROGRESS], names)
    if not result.answered:
        return None
    values = {"right": result.right, "answered": result.answered}
    again = partial(button, ".button", data_focus=".checks h3")
    return [
        p(".check-score", data_complete=result.complete)[
            scene.say("All done. Your score: {right} of {answered}.", **values)
            if result.complete
            else scene.say("Right so far: {right} of {answered}.", **values)
        ],
        result.right < result.answered
        and again(data_action="retry-wrong", data_questions=" ".join(names))[
            scene.say("Retry the wrong ones")
        ],
        result.answered == len(CHECKS)
        and again(data_action="restart-checks")[scene.say("Start again")],
    ]


def quiz(scene: Scene) -> Element:
    return section(".part.alone", data_section="check", data_screen="check")[
        h2[scene.say("Check yourself")],
        p[
            scene.say(
                "Predict first, then see. The questions use your sentence, or the "
                "course example if that one does not suit. They are for practice, and you "
                "can try again."
            )
        ],
        slot(checks, "card checks"),
    ]
