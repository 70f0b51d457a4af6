"""The console's frame, what it is given, and what came of a run."""

from htpy import (
    Element,
    Node,
    button,
    code,
    dd,
    details,
    div,
    dl,
    dt,
    fragment,
    label,
    p,
    pre,
    span,
    summary,
    textarea,
)
from markupsafe import Markup

from tpath_browser.app.state import State
from tpath_browser.features.console import DRAFTS, EXERCISE, REPLACED
from tpath_browser.features.console.archive import BLOCK_VALUES
from tpath_browser.features.console.exercises import EXERCISES
from tpath_browser.features.console.interpreter import Outcome
from tpath_browser.ui.language import translatable
from tpath_browser.ui.numbers import isolated
from tpath_browser.ui.panels import slot
from tpath_browser.ui.placeholders import model_offer
from tpath_browser.ui.provenance import chips
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.glyphs import glyph

FEWEST_ROWS = 11
UNDER_WAY = {
    "starting": translatable("Starting a Python of your own. Only the first run waits for this…"),
    "running": translatable("Running…"),
    "stopped": translatable("Stopped. Your code is kept, but its variables are gone."),
}
FAILURES = {
    "unstarted": translatable(
        "The console could not start. Check your connection, then run again. Your code is kept."
    ),
    "memory": translatable(
        "The code ran out of memory. Your code is kept, but its variables are gone."
    ),
    "died": translatable(
        "The console’s Python crashed. Your code is kept, but its variables are gone."
    ),
}
GIVEN = {
    "trace": translatable(
        "Every value of the present run. Blocks, heads and tokens count from 0 here."
    ),
    "trace.blocks[i]": translatable("One block’s arrays: {names}."),
    "tokens": translatable("The prompt’s tokens, as text."),
    "candidates, logits": translatable(
        "The ids that may follow the selected token, best first, and their logits."
    ),
    "tokenizer": translatable("The model’s own tokenizer: {methods}."),
    "np": translatable("All of numpy. You can also import from the standard library."),
}


def present_code(state: State) -> str:
    return state[DRAFTS].get(state[EXERCISE], EXERCISES[state[EXERCISE]].code)


def editor(scene: Scene) -> Node:
    chosen = scene.state[EXERCISE]
    choices = [
        button(
            ".button",
            data_action="choose-exercise",
            data_exercise=key,
            aria_pressed=str(key == chosen).lower(),
        )[scene.say(exercise.title)]
        for key, exercise in EXERCISES.items()
    ]
    lines = present_code(scene.state).count("\n") + 1
    numbers = pre(aria_hidden="true")["\n".join(map(str, range(1, lines + 1)))]
    as_typed = dict.fromkeys(("autocapitalize", "autocomplete", "autocorrect"), "off")
    box = textarea(
        "#console-code.field",
        as_typed,
        dir="ltr",
        lang="en",
        rows=max(FEWEST_ROWS, lines + 1),  # it never scrolls away from its numbers
        aria_describedby="console-keys",
        translate="no",
        wrap="off",
        spellcheck="false",
    )
    return [
        div(".row", role="group", aria_label=scene.say("Exercises"))[choices],
        p(data_task=chosen)[scene.say(EXERCISES[chosen].task)],
        label(".screen-reader", for_="console-code")[scene.say("Your Python code")],
        # HTML drops the first newline.
        div(".numbered", dir="ltr")[numbers, box["\n", present_code(scene.state)]],
    ]


def restore(scene: Scene) -> Node:
    state = scene.state
    if state[EXERCISE] in state[REPLACED]:
        words = scene.say("Bring back my code")
    else:
        words = scene.say("Restore the starter code")
    return button(".button", data_action="restore-starter")[glyph("undo"), words]


def console(scene: Scene) -> Element:
    return div("#console.card")[
        slot(editor, "editor"),  # or a key pressed before Python starts would replace kept code
        div(".row")[
            button("#console-run.button.primary", data_call="tools.console.run")[
                glyph("play"), scene.say("Run the code")
            ],
            button("#console-stop.button", data_call="tools.console.stop", aria_disabled="true")[
                scene.say("Stop")
            ],
            slot(restore, drawn=scene),
            span("#console-keys.muted.small.shortcut")[
                scene.say(
                    "{run} runs it. {tab} indents, and {escape} leaves the box.",
                    run=code["Ctrl+Enter"],
                    tab=code["Tab"],
                    escape=code["Esc"],
                )
            ],
        ],
        div("#console-report", aria_live="polite"),
        details[summary[scene.say("What your code is given")], _names(scene)],
    ]


def _names(scene: Scene) -> Element:
    lists = {"names": code[", ".join(BLOCK_VALUES)], "methods": code["encode, decode, piece"]}
    return dl[[[dt[code[name]], dd[scene.say(words, **lists)]] for name, words in GIVEN.items()]]


def report(scene: Scene, status: str, outcome: Outcome) -> Markup:
    """Until the code has ended, `outcome` is what it has printed so far."""
    printed, left_out, error = outcome
    text = pre(
        tabindex="0",
        role="group",
        aria_label=scene.say("What the code printed"),
        lang="en",
        translate="no",
    )
    parts = [
        printed and text[printed],
        left_out > 0
        and p(".notice")[
            scene.say(
                "The output is too long to show in full. Characters left out: {n}.",
                n=f"{left_out:,}",
            )
        ],
        error
        and div(".notice.error", role="alert")[
            p[scene.say("The code stopped with an error. Python’s last line says why:")],
            pre(lang="en")[error],
        ],
        error and not scene.source.has_values and _no_trace(scene),
        status == "done"
        and not printed
        and p(".working")[scene.say("Done. The code printed nothing.")],
        status in UNDER_WAY and p(".working")[scene.say(UNDER_WAY[status])],
        status in FAILURES and p(".notice.error", role="alert")[scene.say(FAILURES[status])],
    ]
    return Markup(fragment[parts])


def _no_trace(scene: Scene) -> Element:
    reason = scene.say(
        "This prompt has not been run, so {trace} is {none} until the model is loaded.",
        trace=code["trace"],
        none=code["None"],
    )
    return model_offer(scene, reason)


def given(scene: Scene) -> Node:
    """Which run the console's trace is of, and the same trace as a file."""
    if not scene.source.has_values:
        return _no_trace(scene)
    holds = scene.count(
        "{trace} holds the present run, of {n} token.",
        "{trace} holds the present run, of {n} tokens.",
        len(scene.trace.ids),
        trace=code["trace"],
    )
    return [
        p(".row")[
            span[holds],
            button(".button", data_call="tools.archive.save")[
                glyph("download"),
                span[scene.say("Download it as {format}", format=isolated(".npz"))],
            ],
        ],
        chips(scene, (scene.run.values, scene.say("the trace"))),
    ]
