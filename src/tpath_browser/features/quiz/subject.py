"""The prompt that a self-check is about. Once it is answered, it stays about that prompt."""

from collections.abc import Iterator
from dataclasses import replace

from tpath_browser.app.link import fragment, read_link
from tpath_browser.app.prompt import prompt_text, refusal, request_for, typed_ids
from tpath_browser.app.run_loader import other_run
from tpath_browser.app.state import CORE_KEYS, LANGUAGES, State
from tpath_browser.features.quiz import SUBJECTS
from tpath_browser.features.quiz.answers import checksum
from tpath_browser.sources.example.course import course_example
from tpath_browser.ui.scene import Scene

USABLE_LENGTHS = range(4, 13)  # enough tokens to ask about, and few enough for a table
KEYS = {key.name: key for key in CORE_KEYS}


def subject(scene: Scene) -> Scene:
    """The student's own prompt where it will do, and else the course example, which always does."""
    run = scene.run
    if scene.source.has_values and len(run.ids) in USABLE_LENGTHS and not scene.state.off:
        return scene
    lang = scene.language.code
    state = State({State.lang: lang, State.source: "course", State.model: scene.state.model})
    return replace(scene, state=state, run=course_example(lang).begin(()))


def prompt_of(about: Scene) -> dict[str, object]:
    """The keys of a link that runs it."""
    state, model = about.state, about.model
    if not about.source.has_weights:
        return {"source": "course", "model": model.card.key}
    added = about.run.ids[len(typed_ids(state, model)) :]
    text = prompt_text(state, model)
    return {"source": "model", "model": model.card.key, "text": text, "added": added}


def _name(compressed: bool = False, /, **keys: object) -> str:
    link = fragment(**{key: value for key, value in keys.items() if value})
    return f"{'compressed' if compressed else 'exact'} {link}"


def name_of(about: Scene) -> str:
    lang = not about.source.has_weights and about.state.lang  # the course has a sentence for each
    return _name(about.run.values.compressed, **prompt_of(about), lang=lang)


def _known_names(scene: Scene) -> Iterator[str]:
    yield from scene.state[SUBJECTS]
    for card in scene.edition.models:
        yield from (_name(source="course", model=card.key, lang=lang) for lang in LANGUAGES)
        yield from (_name(source="model", model=card.key, text=text) for text in card.examples)


def subject_as_asked(scene: Scene, stored: str) -> Scene | None:
    """None if the very numbers that were asked about cannot be had here."""
    if not stored:
        return None
    if stored == checksum(name_of(present := subject(scene))):
        return present
    name = next((name for name in _known_names(scene) if checksum(name) == stored), "")
    weights, _, link = name.partition(" ")
    values, problems = read_link(link, KEYS)
    state = State(values)
    model = scene.library.models.get(state.model or "")
    if problems or model is None or refusal(state, model):
        return None
    ids = typed_ids(state, model) + state.added
    request = request_for(state, model)
    if weights == "compressed":
        if model is not scene.model or scene.state.live != "ready":
            return None
        request = request._replace(source=model.live, ids=ids)
    elif request.ids != ids or not request.source.has_values:
        if not model.card.in_page:
            return None
        request = request._replace(source=model.live, ids=ids)
    if len(ids) not in USABLE_LENGTHS or max(ids) >= request.source.config.vocabulary:
        return None
    scene.wait_for(wanted := other_run(request))
    return replace(scene, state=state, run=wanted.run)
