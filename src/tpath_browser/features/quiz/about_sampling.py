"""Self-checks on temperature, the filters and the draw."""

from itertools import accumulate

from htpy import Node

from tpath_browser.features.quiz.question import Choice, Question, gauged, token_table
from tpath_browser.model.provenance import calculated
from tpath_browser.model.sampling import Distribution, Ranking, dice, distribution, draw
from tpath_browser.ui.labels import Label
from tpath_browser.ui.numbers import isolated, percent, whole
from tpath_browser.ui.scene import Scene

SHOWN = 5
REPEATED_DRAWS = 100
OPENED: dict[str, object] = {"section": "path", "open": "output"}


def _ranking(scene: Scene) -> Ranking:
    return scene.ranking(len(scene.run.ids) - 1)


def _candidates(scene: Scene) -> list[Label]:
    last = len(scene.run.ids) - 1
    return [scene.candidate(token, last) for token in _ranking(scene).ids[:SHOWN].tolist()]


def _shares(scene: Scene, setting: str, shares: Distribution) -> Node:
    bars = [gauged(shares.probability(rank)) for rank in range(SHOWN)]
    return token_table(scene, _candidates(scene), (isolated(setting), bars))


def temperature(scene: Scene) -> Question:
    plain, hot, cold = (distribution(_ranking(scene), t, SHOWN) for t in (1, 2, 0.5))
    return Question(
        scene.say(
            "The temperature goes from 1 to 2. What is the chance of {token} now?",
            token=_candidates(scene)[0],
        ),
        Choice(
            percent(hot.probability(0)),
            scene.say("Dividing by 2 halves the gaps between logits, so the shares move closer."),
        ),
        {
            "sharper": Choice(
                percent(cold.probability(0)),
                scene.say(
                    "That is what cooling to 0.5 does. A higher temperature favours it less."
                ),
            ),
            "unchanged": Choice(
                percent(plain.probability(0)), scene.say("The order stays, but the shares do not.")
            ),
            "halved": Choice(
                percent(plain.probability(0) / 2),
                scene.say("The logits are divided, not the probabilities: those still make 100%."),
            ),
        },
        OPENED | {"t": 2},
        calculated(_ranking(scene).provenance),
        _ranking(scene).provenance,
        given=_shares(scene, f"T = 1, k = {SHOWN}", plain),
        seen=_shares(scene, f"T = 2, k = {SHOWN}", hot),
    )


def top_k(scene: Scene) -> Question:
    before, after = (distribution(_ranking(scene), 1, k) for k in (SHOWN, 2))
    return Question(
        scene.say(
            "Top-k is lowered to 2. What is the chance of {token} now?",
            token=_candidates(scene)[1],
        ),
        Choice(
            percent(after.probability(1)),
            scene.say("The two that are left share the whole 100%, in the same ratio as before."),
        ),
        {
            "unchanged": Choice(
                percent(before.probability(1)),
                scene.say("Then the shares would not make 100%. The survivors take up the rest."),
            ),
            "even": Choice(
                percent(0.5),
                scene.say("The filter removes candidates. It does not make the rest equal."),
            ),
            "cut": Choice(
                percent(0), scene.say("It is second, so it is one of the two that stay.")
            ),
        },
        OPENED | {"t": 1, "k": 2},
        calculated(_ranking(scene).provenance),
        _ranking(scene).provenance,
        given=_shares(scene, f"T = 1, k = {SHOWN}", before),
        seen=_shares(scene, "T = 1, k = 2", after),
    )


def top_p(scene: Scene) -> Question:
    before = distribution(_ranking(scene), 1)
    one, two, three = accumulate(before.probabilities[:3].tolist())
    # Between two sums, and far enough from both for the rounded shares to settle it.
    steps = ((two, three), (one, two), (0, one))
    low, high = next((step for step in steps if step[1] - step[0] > 0.02), steps[0])
    p = round((low + high) / 2, 2 if high - low > 0.02 else 4)
    after = distribution(_ranking(scene), 1, top_p=p)
    return Question(
        scene.say(
            "These are the best candidates with no filter. How many does top-p keep at {setting}?",
            setting=isolated(f"p = {p:g}"),
        ),
        Choice(
            whole(after.kept),
            scene.say("Add from the top, and stop with the candidate that takes the sum to p."),
        ),
        {
            "short": Choice(
                whole(after.kept - 1),
                scene.say("Their sum is still below p. The one that crosses the line stays too."),
            ),
            "long": Choice(whole(after.kept + 1), scene.say("The sum reaches p one step sooner.")),
            "each": Choice(
                whole(0 if after.kept > 1 else 3),
                scene.say("It is the running sum that must reach p, not each candidate."),
            ),
        },
        OPENED | {"t": 1, "p": p},
        calculated(scene.run.values),  # with no filter, the course's invented logits count too
        _ranking(scene).provenance,
        given=_shares(scene, "T = 1", before),
        seen=_shares(scene, f"T = 1, p = {p:g}", after),
    )


def greedy(scene: Scene) -> Question:
    shares = distribution(_ranking(scene), 0, SHOWN)
    drawn = set(draw(shares, dice(0, 0, REPEATED_DRAWS)).tolist())
    return Question(
        scene.say(
            "At temperature 0 and top-k 5, you draw the next token of one prompt 100 times. "
            "How many different tokens do you get?"
        ),
        Choice(whole(len(drawn)), scene.say("At 0 the leader has it all, so no chance is left.")),
        {
            "kept": Choice(
                whole(SHOWN), scene.say("Five pass the filter, but four of them have no share.")
            ),
            "fresh": Choice(
                whole(REPEATED_DRAWS),
                scene.say("A token can be drawn again, and the logits never vary."),
            ),
        },
        OPENED | {"t": 0},
        calculated(_ranking(scene).provenance),
        _ranking(scene).provenance,
        seen=_shares(scene, f"T = 0, k = {SHOWN}", shares),
    )
