"""Switch parts of the model off, and see its prediction before and after."""

from collections import Counter
from collections.abc import Iterable

from htpy import Element, Node, button, div, h3, li, ol, p, span
from markupsafe import Markup

from tpath_browser.analysis.explain import rank_of
from tpath_browser.analysis.heads import named_heads, ranked_heads
from tpath_browser.app.link import fragment
from tpath_browser.app.readers import written
from tpath_browser.features.lab.head_grid import cell, head_grid, head_words
from tpath_browser.features.lab.tool import Tool, example, part_name, position_chooser
from tpath_browser.model.edits import POSITIONS, Off, Part, silencer
from tpath_browser.model.equations import softmax
from tpath_browser.sources.source import Run
from tpath_browser.ui.language import translatable
from tpath_browser.ui.numbers import percent
from tpath_browser.ui.panels import or_placeholder
from tpath_browser.ui.placeholders import model_offer
from tpath_browser.ui.provenance import chips
from tpath_browser.ui.scene import NeedsModel, NotYet, Scene
from tpath_browser.ui.widgets.controls import model_view, quoted, view_link
from tpath_browser.ui.widgets.tables import bar

CANDIDATES = 5
NAMED_PARTS = 8


def control_heads(scene: Scene) -> list[Part]:
    """For each induction head, another of its block that copies least, while there is one."""
    copiers = named_heads(scene.model.head_scores, "induction")
    spare = [
        part
        for part in reversed(ranked_heads(scene.model.head_scores, "induction"))
        if part not in copiers
    ]
    chosen = []
    for block, count in Counter(copier.block for copier in copiers).items():
        chosen += [part for part in spare if part.block == block][:count]
    return chosen


def experiments(scene: Scene) -> Node:
    def view(text: str, off: Iterable[Part]) -> str:
        return model_view(scene, text, off=frozenset(off), section="switches")

    copiers, prompts = named_heads(scene.model.head_scores, "induction"), scene.prompts
    if prompts.looked_at and scene.model.card.examples[0] == prompts.opening:
        head = Part("head", *scene.model.card.opening_head)
        words = scene.say(
            "In {prompt}, {head} attends most to {word}. Switch it off, and see what becomes of "
            "the guess that agrees with that word.",
            prompt=quoted(scene, prompts.opening),
            head=part_name(scene, head),
            word=quoted(scene, prompts.looked_at),
        )
        return example(scene, words, view(prompts.opening, [head]))
    if not copiers:
        words = scene.say(
            "No head of this model earns the name of induction head. Switch off its position "
            "vectors instead, and see whether it can still follow a list."
        )
        return example(scene, words, view(prompts.repeats, [POSITIONS]))
    others = control_heads(scene)
    control = view_link(scene, view(prompts.repeats, others))
    invitation = [
        scene.say(
            "Switch off the induction heads while the model repeats a list, and see what is left "
            "of its copying."
        ),
        " ",
        len(others) == len(copiers)
        and control[scene.say("Then compare: switch off as many other heads of the same blocks.")],
    ]
    return example(scene, invitation, view(prompts.repeats, copiers))


def board(scene: Scene) -> Node:
    if not scene.source.has_weights:
        raise NeedsModel
    return div(".beside-grid.even")[
        div[_switches(scene)], div[position_chooser(scene), or_placeholder(scene, _outcome)]
    ]


def _switches(scene: Scene) -> Node:
    off, config = scene.state.off, scene.run.config
    spelled = [written(part) for part in sorted(off)]

    def toggled(part: Part) -> str:
        own = written(part)
        return "off=" + ",".join(
            [*spelled, own] if part not in off else [each for each in spelled if each != own]
        )

    def switch(part: Part) -> Markup:
        name = head_words(scene, *part[1:]) if part.kind == "head" else part_name(scene, part)
        pressed = str(part in off).lower()
        return cell(
            name,
            toggled(part),
            first=part == Part("head"),
            classes=f"switch of-{part.kind}",
            silent=bool(silencer(off, part)),
            more=Markup(
                f' data-switch="{written(part)}" aria-pressed="{pressed}" data-holds-place'
            ),
        )

    rows = [
        [switch(Part("head", block, head)) for head in range(config.heads)]
        + [switch(Part("mlp", block)), switch(Part("block", block))]
        for block in range(config.blocks)
    ]
    positions = button(
        ".button",
        data_set=toggled(POSITIONS),
        data_switch=written(POSITIONS),
        aria_pressed=str(POSITIONS in off).lower(),
    )
    return [
        head_grid(
            scene,
            scene.say("Press a part to switch it off"),
            rows,
            ["MLP", scene.say("All")],
        ),
        p(".muted.small")[scene.say("After a block’s heads come its MLP and the whole block.")],
        p(".row")[
            positions[scene.say("Switch off the position vectors")],
            button(".button", data_set=fragment(off=None), aria_disabled=None if off else "true")[
                scene.say("Switch everything back on")
            ],
        ],
    ]


def _listed(scene: Scene, off: Off) -> Markup:
    names = [part_name(scene, part) for part in sorted(off)[:NAMED_PARTS]]
    if len(off) > NAMED_PARTS:
        names.append(scene.say("and {n} more", n=len(off) - NAMED_PARTS))
    return scene.say(", ").join(names)


def _outcome(scene: Scene) -> Node:
    """It describes the run on show, which follows the switches after a moment."""
    run, wanted = scene.run, scene.state.off
    if run.intact:
        return _comparison(scene, run.intact, run)
    if not wanted and not run.off:
        hint = p(".finding")[scene.say("Everything is on. Press a square to switch that part off.")]
        return [hint, _candidates(scene, scene.say("Whole model"), run), _notes(scene, run)]
    if scene.state.live == "ready":
        raise NotYet
    reason = scene.say(
        "Nothing has changed yet. Switching parts off means running the model again, which "
        "needs its weights."
    )
    return [
        p[scene.say("To be switched off: {parts}.", parts=_listed(scene, wanted))],
        model_offer(scene, reason),
    ]


def _comparison(scene: Scene, intact: Run, run: Run) -> Node:
    favourite = int(scene.ranking(run=intact).ids[0])
    before, after = (_share(scene, each, favourite) for each in (intact, run))
    return [
        p(".notice.error")[scene.say("Switched off: {parts}.", parts=_listed(scene, run.off))],
        p(".finding", data_before=repr(before), data_after=repr(after))[
            scene.say(
                "The whole model’s best guess, {token}, goes from {before} to {after}.",
                token=scene.candidate(favourite),
                before=percent(before),
                after=percent(after),
            )
        ],
        div(".before-after")[
            _candidates(scene, scene.say("Whole model"), intact),
            _candidates(scene, scene.say("With parts off"), run, favourite),
        ],
        _notes(scene, intact, run),
    ]


def _share(scene: Scene, run: Run, token: int) -> float:
    ranking = scene.ranking(run=run)
    return float(softmax(ranking.logits)[rank_of(ranking, token)])


def _candidates(scene: Scene, name: Markup, run: Run, favourite: int | None = None) -> Element:
    """The best few, and the whole model's `favourite` wherever it has gone."""
    ranking = scene.ranking(run=run)
    shares = softmax(ranking.logits)
    marked = 0 if favourite is None else rank_of(ranking, favourite)
    lines = [
        li(class_={"named": rank == marked})[
            span(".muted")[f"{rank + 1:,}"],
            scene.candidate(int(ranking.ids[rank])),
            span[percent(shares[rank])],
            bar(shares[rank]),
        ]
        for rank in sorted({*range(CANDIDATES), marked})
    ]
    return div(class_=["outcome", {"altered": bool(run.off)}])[h3[name], ol[lines]]


def _notes(scene: Scene, *runs: Run) -> Node:
    subjects = (scene.say("the whole model’s guesses"), scene.say("the new guesses"))
    return [
        p(".muted.small")[
            scene.say(
                "Probabilities at temperature 1, with no filter. A part that is off adds 0 to the "
                "stream, and only the blocks from there on are run again."
            )
        ],
        chips(
            scene, *((run.values, subject) for run, subject in zip(runs, subjects, strict=False))
        ),
    ]


TOOL = Tool(
    translatable("Switches"),
    translatable("What breaks if you switch it off?"),
    translatable(
        "A pattern only suggests what a part is for. To test the idea, take the part away "
        "and run the model again. The change holds for the whole page, and is kept in the "
        "link."
    ),
    experiments,
    (board,),
)
