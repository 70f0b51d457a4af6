"""The self-checks' panel: one question at a time."""

from functools import partial

from htpy import Element, Node, a, b, button, div, h2, h3, p, section, span

from tpath_browser.app.link import fragment
from tpath_browser.app.prompt import prompt_text
from tpath_browser.features.quiz import CLEARED, PROGRESS, QUESTION
from tpath_browser.features.quiz.answers import RIGHT, read_answers, read_subjects
from tpath_browser.features.quiz.question import Choice, Question
from tpath_browser.features.quiz.subject import name_of, prompt_of, subject, subject_as_asked
from tpath_browser.features.quiz.syllabus import CHECKS, score
from tpath_browser.ui.panels import or_placeholder, slot
from tpath_browser.ui.provenance import chips
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.controls import quoted, view_href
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
        div(".row.check-foot")[
            len(numbers) > 1 and onward, _tally(scene, numbers), _way_back(scene)
        ],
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
    check, present = CHECKS[number - 1], subject(scene)
    as_asked = subject_as_asked(scene, read_subjects(scene.state[PROGRESS]).get(check.name, ""))
    about = as_asked or present
    asked = check.make(about)
    marked = {RIGHT: False, **({chosen: True} if as_asked else {})} if chosen else {}
    given = {"data-number": str(number), "data-subject": name_of(about)}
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
            (about is not present or about.run.ids != scene.run.ids)
            and _other_prompt(about, answered=about is not present),
            asked.given,
            div(".predictions", role="group", aria_label=scene.say("Your prediction"))[
                [_choice(scene, given, name, each, marked) for name, each in choices.items()]
            ],
        ],
        chosen
        and div(".answered")[
            not as_asked
            and p(".muted.small")[
                scene.say("You answered this earlier, perhaps about another text.")
            ],
            _feedback(scene, asked, chosen),
            asked.seen,
            _view_link(scene, about, asked, number),
        ],
        bool(claims) and chips(scene, *claims),
    ]


def _other_prompt(about: Scene, *, answered: bool) -> Element:
    text = quoted(about, prompt_text(about.state, about.model))
    return p(".muted.small")[
        about.say("You answered this about {text}.", text=text)
        if answered
        else about.say("Your text does not suit this question, so it is about {text}.", text=text)
    ]


def _choice(
    scene: Scene, given: dict[str, str], name: str, choice: Choice, marked: dict[str, bool]
) -> Element:
    """`marked` has the choices that bear a verdict, and whether each was the student's."""
    verdict = _verdict(name) if name in marked else None
    note = scene.say("Your answer") if marked.get(name) else scene.say("The right answer")
    return button(
        ".choice",
        given,
        data_action="answer",
        data_in_place=True,
        data_focus=".checks .feedback",
        data_choice=name,
        data_verdict=verdict,
        aria_disabled="true" if marked else None,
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
    source = {} if about is scene else prompt_of(about)
    # The questions are about the first head of the first block, unless they name another.
    view = {"block": 1, "head": 1} | asked.view | {"question": number}
    if "text" in view:
        view["added"] = None
    link = fragment(**source | view)
    words = (
        scene.say("See it in the course example")
        if "source=course" in link
        else scene.say("See it for yourself")
    )
    href = view_href(scene, fragment(**prompt_of(about) | view))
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


def _way_back(scene: Scene) -> Node:
    return (
        bool(scene.state[CLEARED])
        and button(".button", data_action="bring-back-answers", data_focus=".checks h3")[
            glyph("undo"), scene.say("Bring back my answers")
        ]
    )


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
