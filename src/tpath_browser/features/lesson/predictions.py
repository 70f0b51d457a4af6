"""What the model expected after each token, and how surprised it was by what came."""

import math
import sys
from typing import Any

from htpy import Node, b, button, span
from markupsafe import Markup

from tpath_browser.analysis.queries import GUESSES_A_PAGE, Guesses
from tpath_browser.app.link import fragment
from tpath_browser.model.provenance import calculated
from tpath_browser.ui.labels import running_text
from tpath_browser.ui.numbers import decimal, percent, whole
from tpath_browser.ui.panels import or_placeholder
from tpath_browser.ui.provenance import chips
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.paging import pager, window
from tpath_browser.ui.widgets.tables import gauge, line, listing, remark, sheet

SHOWN_GUESSES = 3


def every_position(scene: Scene) -> Node:
    return sheet(or_placeholder(scene, _guesses))


def surprise(scene: Scene) -> Node:
    return sheet(or_placeholder(scene, _surprises))


def _shown(scene: Scene) -> range:
    """The selected token's page. A short last page is filled up from the one before it."""
    stop = window(scene.position, len(scene.run.ids), GUESSES_A_PAGE).stop
    return range(max(0, stop - GUESSES_A_PAGE), stop)


def _known(scene: Scene, name: str, at: int) -> Any:
    page, row = divmod(at, GUESSES_A_PAGE)
    return scene.ask(Guesses(page))[name][row].tolist()


def _pin(scene: Scene, at: int) -> Node:
    pressed = str(at == scene.position).lower()
    return button(".pin", type="button", data_set=fragment(token=at + 1), aria_pressed=pressed)[
        scene.labels[at]
    ]


def _guesses(scene: Scene) -> Node:
    shown, made, last = _shown(scene), scene.run.values, len(scene.run.ids) - 1
    lines = []
    for at in shown:
        ids, shares = _known(scene, "ids", at), _known(scene, "probabilities", at)
        guesses = [
            span(".guess", style=f"--share:{share:.3f}")[
                scene.candidate(token, at), " ", percent(share), "*" * made.starred
            ]
            for token, share in zip(ids[:SHOWN_GUESSES], shares, strict=False)
        ]
        used = at == last and b(".used")[scene.say("generation uses this row")]
        kind = "selected" if at == scene.position else None
        lines.append(line(_pin(scene, at), span(".guesses")[guesses, used], kind=kind))
    headings = (scene.say("After"), scene.say("Best guesses, at temperature 1 with no filter"))
    return [
        listing(headings, lines),
        pager(scene, shown, last + 1),
        chips(scene, (made, scene.say("the probabilities"))),
    ]


def _surprises(scene: Scene) -> Node:
    shown, made = _shown(scene), scene.run.values
    followed = range(shown.start, min(shown.stop, len(scene.run.ids) - 1))
    shares = [max(_known(scene, "next_probability", at), sys.float_info.min) for at in followed]
    if not shares:
        return remark(scene.say("No token follows this one yet, so there is no surprise."))
    surprises = [-math.log(share) for share in shares]
    longest = max(*surprises, 1)
    lines = [
        line(
            _pin(scene, at),
            scene.labels[at + 1],
            whole(_known(scene, "next_rank", at) + 1, starred=made.starred),
            percent(share, 2),
            [decimal(loss, starred=made.starred), gauge(loss / longest)],
            kind="selected" if at == scene.position else None,
        )
        for at, share, loss in zip(followed, shares, surprises, strict=True)
    ]
    headings = (
        scene.say("After"),
        scene.say("Came next"),
        scene.say("Rank"),
        scene.say("Probability"),
        scene.say("Surprise"),
    )
    mean = scene.say(
        "The mean surprise of these rows is {loss}. "
        "A blind guess among {count} tokens has {blind}.",
        loss=b[decimal(sum(surprises) / len(surprises), starred=made.starred)],
        count=whole(scene.run.config.vocabulary),
        blind=decimal(math.log(scene.run.config.vocabulary)),
    )
    return [
        listing(headings, lines, "ends-in-bars surprises"),
        pager(scene, shown, len(scene.run.ids)),
        remark(mean),
        remark(_in_all(scene, followed, sum(surprises))),
        chips(
            scene,
            (made, scene.say("the probabilities")),
            (calculated(made), scene.say("the surprise")),
        ),
    ]


def _in_all(scene: Scene, followed: range, total: float) -> Markup:
    """Small tokens are easier to guess, so only a figure for each character can be compared."""
    came = running_text(scene.pieces)[followed.start + 1 : followed.stop + 1]
    characters, starred = max(1, sum(map(len, came))), scene.run.values.starred
    return scene.say(
        "Their total is {total}. Divided by 0.693 and by the characters that came, that is {bits} "
        "bits a character. Compare models by this figure, since small tokens are easier to guess.",
        total=decimal(total, starred=starred),
        bits=b[decimal(total / math.log(2) / characters, starred=starred)],
    )
