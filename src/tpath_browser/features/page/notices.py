"""What the page has to tell the student: a problem, or what this view still needs."""

from htpy import Node, button, div, p
from markupsafe import Markup

from tpath_browser.app.link import fragment
from tpath_browser.app.prompt import prompt_text
from tpath_browser.app.state import Problem
from tpath_browser.sources.prompts import script_language
from tpath_browser.ui.labels import spelled_out
from tpath_browser.ui.language import translatable
from tpath_browser.ui.numbers import isolated
from tpath_browser.ui.placeholders import model_offer
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.glyphs import glyph

MESSAGES = {
    "empty": translatable("The text is empty. Type at least one character."),
    "blank": translatable(
        "Nothing is left of this text once spaces and marks are dropped. Type a word."
    ),
    "ended": translatable(
        "The model has ended its text, so no more can be added. Undo, or type another."
    ),
    "characters": translatable(
        "This text is too long. Its characters number {size}, and the limit is {limit}. "
        "Shorten it and press Enter."
    ),
    "tokens": translatable(
        "This text is too long. Its tokens number {size}, and the limit is {limit}. "
        "Shorten it and press Enter."
    ),
    "full": translatable(
        "The text has reached the limit on tokens, {limit}, so no more can be added."
    ),
    "surrogate": translatable(
        "Character {size} of the text is half of a character ({detail}), which cannot be "
        "encoded. Delete it and press Enter."
    ),
    "file": translatable("A file of this page did not arrive ({detail}). Check the connection."),
    "missing": translatable(
        "A file of this page is not on the server ({detail}). The page may have been updated "
        "since you opened it: reload it. Your text and your view are kept."
    ),
    "not unzipped": translatable(
        "A file of this copy is missing ({detail}). Unzip the whole folder, and open the page "
        "from there."
    ),
    "corrupt": translatable(
        "A part of the model arrived cut short or damaged ({detail}), and was not used."
    ),
    "login": translatable(
        "The server sent a web page in place of a part of the model. You may have to sign in."
    ),
    "stalled": translatable("The model’s download has stalled. What has arrived is kept."),
    "network": translatable(
        "The connection failed during the model’s download. What has arrived is kept."
    ),
    "memory": translatable(
        "This device ran out of memory for the model. Close other tabs, or use the examples."
    ),
    "worker": translatable(
        "The model stopped unexpectedly. The examples and the lesson still work."
    ),
    "lms": translatable(
        "Your answers and your score are not being saved in the course. "
        "Close this page and open it again from the course, or tell your lecturer."
    ),
    "storage": translatable(
        "This browser’s storage is full or switched off, so your answers last only until you "
        "close or reload this page."
    ),
}
MENDED_BY_LOADING = ("corrupt", "login", "stalled", "network", "memory", "worker")
LISTED_PARTS = 8


def problems(scene: Scene) -> Node:
    found = scene.state.problems
    if not found:
        return None
    causes = {problem.cause for problem in found}
    retry = "load-model" if causes & set(MENDED_BY_LOADING) else "file" in causes and "dismiss"
    close = button(
        ".button.icon", type="button", data_action="dismiss", aria_label=scene.say("Close")
    )
    return div(".notice.error")[
        div(role="alert")[
            _ignored(scene, [problem.detail for problem in found if problem.cause == "link"]),
            [p[explained(scene, problem)] for problem in found if problem.cause != "link"],
        ],
        retry and button(".button", type="button", data_action=retry)[scene.say("Try again")],
        "missing" in causes
        and button(".button", type="button", data_call="host.address_bar.reload")[
            scene.say("Reload")
        ],
        close[glyph("close")],
    ]


def explained(scene: Scene, problem: Problem) -> Markup:
    if problem.cause == "missing" and scene.edition.format == "offline":
        problem = problem._replace(cause="not unzipped")
    size, limit = f"{problem.size:,}", f"{problem.limit:,}"
    return scene.say(
        MESSAGES[problem.cause], detail=isolated(problem.detail), size=size, limit=limit
    )


def _ignored(scene: Scene, parts: list[str]) -> Node:
    shown = [isolated(spelled_out(part)) for part in parts[:LISTED_PARTS]]
    listed = scene.say(", ").join(shown + ["…"] * (len(parts) > LISTED_PARTS))
    message = scene.say("These parts of the link could not be used: {parts}", parts=listed)
    return bool(parts) and p[message]


def needs(scene: Scene) -> Node:
    """Why the path stops short, or that it is altered, and the way on."""
    run = scene.run
    if run.off:
        restore = button(".button", type="button", data_set=fragment(off=None))
        return div(".notice.altered")[
            p[
                scene.count(
                    "{n} part is switched off.", "{n} parts are switched off.", len(run.off)
                )
            ],
            restore[scene.say("Switch all back on")],
        ]
    if not scene.source.has_weights:
        reason = scene.say(
            "The course example ends here, so another press replaces this token. "
            "Only a real model can go on from it."
        )
        return bool(scene.pending) and model_offer(scene, reason)
    if scene.state.live == "ready" or (scene.model.card.in_page and scene.state.live != "absent"):
        return None
    if not scene.source.has_values:
        return model_offer(
            scene, scene.say("Your own text needs the live model. It runs on this device.")
        )
    if scene.pending:
        reason = scene.say(
            "To go on from this token, the model has to run. Until it is loaded, another press "
            "replaces it with a fresh draw."
        )
        return model_offer(scene, reason)
    reason = scene.say("Switching parts off needs the live model. For now, all are on.")
    return bool(scene.state.off) and model_offer(scene, reason)


def other_spelling(scene: Scene) -> Node:
    text = prompt_text(scene.state, scene.model)
    if not scene.source.has_weights or text in scene.model.card.examples:
        return None
    from tpath_browser.features.stages.respelling import look_alikes  # the page starts without it

    def running(other: str) -> dict[str, str]:
        return {"data-action": "run", "data-text": other}

    if scene.pieces[-1] == b" " and text.strip() and not scene.state.added:
        return div(".offer.look-alikes")[
            p[
                scene.say(
                    "Your text ends in a space. A word’s token brings its own, so this one "
                    "misleads the model."
                )
            ],
            button(".button", running(text.rstrip(" ")))[scene.say("Remove the space")],
        ]
    return look_alikes(scene, text, running)


def other_script(scene: Scene) -> Node:
    """Offers the model that knows the prompt's script, where the chosen one hardly does."""
    text, edition = prompt_text(scene.state, scene.model), scene.edition
    language = script_language(text)
    if not scene.source.has_weights or language is None or language == scene.model.card.language:
        return None
    better = edition.model_for(language)
    if better.language != language:
        return None
    reason = {
        "ar": scene.say(
            "{model} hardly knows Arabic: it reads it in letters and bytes.", model=scene.model_name
        ),
        "en": scene.say(
            "{model} hardly knows Latin letters, so its guesses mean little here.",
            model=scene.model_name,
        ),
    }
    return div(".offer")[
        p[reason[language]],
        button(".button", data_set=fragment(model=edition.link_key(better), text=text))[
            scene.say("Switch to {model}", model=scene.name(better.name))
        ],
    ]
