"""What the lesson's text quotes, worked out from the build's own model.

A fact that is true of some models only comes with a flag, and the text asks for that flag first.
"""

import math

import numpy as np
from htpy import bdi, span
from markupsafe import Markup

from tpath_browser.analysis.heads import KINDS
from tpath_browser.app.link import fragment
from tpath_browser.app.readers import written
from tpath_browser.app.state import DEFAULT_TOP_P
from tpath_browser.build.pages.fixed_figures import SceneFor, published_gaps, recording_of
from tpath_browser.features.lesson.catalogue import best_head, designed_head_view, real_head_view
from tpath_browser.model.parameters import model_parameters
from tpath_browser.model.sampling import distribution
from tpath_browser.sources.example import course
from tpath_browser.sources.example.heads import DESIGNED_KINDS, PEAK_BLOCKS
from tpath_browser.sources.example.sentences import (
    PUBLISHED_RANGES,
    PUBLISHED_TEMPERATURE,
    PUBLISHED_TOP_K,
    SENTENCES,
)
from tpath_browser.sources.models import Model
from tpath_browser.ui.labels import Label, labels_of
from tpath_browser.ui.numbers import decimal, decimal_text, isolated, percent
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.controls import model_view, quoted
from tpath_browser.ui.widgets.tiles import direction

Facts = dict[str, object]
SPLIT_WORDS = {"ar": " المستخدمين", "en": " empowers"}  # by the language that a model knows
ORNATE, PLAIN = "كَتَبَ الطالـــب", "كتب الطالب"
LOOK_ALIKES = "\u06a9\u06cc", "\u0643\u064a"  # kaf and yeh, as Persian and as Arabic type them
MASCULINE, FEMININE = "هذا هو البيت", "هذه هي المدينة"
WHO_MASCULINE, WHO_FEMININE = " الذي", " التي"
SHREDDED = 2  # times as many tokens as the other language, from which a tokenizer hardly knows one
CLEARLY = 2  # times as likely as its rival, from which a model prefers a word


def facts(scene: Scene, scene_for: SceneFor) -> Facts:
    found = _sizes(scene) | _tokens(scene) | _costs(scene) | _course() | _heads(scene)
    found |= _subject(scene) | _guesses(scene) | _story(scene, scene_for)
    found |= _agreement(scene, scene_for) | _paper(scene_for)
    return {name: f"{fact:,}" if type(fact) is int else fact for name, fact in found.items()}


def _token(label: Label) -> Markup:
    return Markup(span(".quoted-token")[label])


def _sizes(scene: Scene) -> Facts:
    card = scene.model.card
    config, parameters = card.config, model_parameters(card.config)
    total = sum(parameters.values())
    return {
        "model": scene.model_name,
        "is_gpt2": card.name == "GPT-2",
        "is_small_arabic": card.name == "Small Arabic",
        "vocabulary": config.vocabulary,
        "width": config.width,
        "mlp_width": config.mlp_width,
        "positions": config.positions,
        "blocks": config.blocks,
        "heads": config.heads,
        "all_heads": config.blocks * config.heads,
        "width_by_heads": isolated(f"{config.width:,} ÷ {config.heads} = {config.head_width}"),
        "five_tokens": isolated(f"5 × {config.width:,} = {5 * config.width:,}"),
        "root": isolated(f"√{config.head_width}"),
        "minus_infinity": decimal(-math.inf),
        "parameters": total,
        "embedding_share": percent(parameters["token_embedding"] / total, 0),
        "blind_surprise": decimal(math.log(config.vocabulary)),
    }


def _tokens(scene: Scene) -> Facts:
    tokenizer, word = scene.model.tokenizer, SPLIT_WORDS[scene.model.card.language]
    labels = labels_of(tuple(tokenizer.pieces(word)))
    pieces = Markup(" + ").join(map(_token, labels))
    return {
        "splits_word": len(labels) > 1,
        "split_word": quoted(scene, word),
        "split_pieces": Markup(bdi(dir=direction(labels))[pieces]),
        "adds_space": tokenizer.decode(tokenizer.encode("a")).startswith(b" "),
        "respells": all(
            tokenizer.encode(typed) == tokenizer.encode(plain)
            for typed, plain in ((ORNATE, PLAIN), LOOK_ALIKES)
        ),
        "ornate": quoted(scene, ORNATE),
        "ornate_view": fragment(
            model=scene.edition.link_key(scene.model.card), split=ORNATE, section="tokenizer"
        ),
    }


def _costs(scene: Scene) -> Facts:
    """The panel shows every model's tokenizer, so most of these do not follow the chosen one."""

    def count(model: Model, lang: str) -> int:
        return len(model.tokenizer.encode(SENTENCES[lang].text))

    def shreds(model: Model, lang: str, other: str) -> bool:
        return count(model, lang) > SHREDDED * count(model, other)

    costliest = max(scene.library.models.values(), key=lambda model: count(model, "ar"))
    arabic = scene.library.model(scene.edition.model_for("ar").key)
    pieces = map(costliest.tokenizer.piece, range(len(costliest.tokenizer)))
    texts = (piece.decode(errors="ignore") for piece in pieces)
    return {
        "one_shreds_arabic": shreds(costliest, "ar", "en"),
        "costliest": scene.name(costliest.card.name),
        "costliest_arabic": count(costliest, "ar"),
        "costliest_english": count(costliest, "en"),
        "costliest_vocabulary": costliest.card.config.vocabulary,
        "costliest_letters": sum(any("ء" <= letter <= "ي" for letter in text) for text in texts),
        "one_shreds_english": shreds(arabic, "en", "ar"),
        "arabic_model": scene.name(arabic.card.name),
        "arabic_model_arabic": count(arabic, "ar"),
        "arabic_model_english": count(arabic, "en"),
        "o200k_arabic": len(scene.library.o200k.pieces(SENTENCES["ar"].text) or ()),
        "shreds_arabic": shreds(scene.model, "ar", "en"),
        "arabic_view": fragment(
            source="model",
            model=scene.edition.link_key(arabic.card),
            text=arabic.card.examples[0],
            section="output",
        ),
    }


def _course() -> Facts:
    kinds = DESIGNED_KINDS
    return {
        "course_width": course.CONFIG.width,
        "course_blocks": course.CONFIG.blocks,
        "course_heads": len(kinds),
        "named_designs": kinds.index(None),
        "first_unclear": kinds.index(None) + 1,
        **{f"designed_{kind}_block": PEAK_BLOCKS[kind] + 1 for kind in ("previous", "syntax")},
        **{
            f"designed_{kind}_view": designed_head_view(PEAK_BLOCKS[kind], kinds.index(kind))
            for kind in ("previous", "syntax", "split")
        },
    }


def _head_view(scene: Scene, block: int, head: int) -> str:
    """On the first example, whatever the student has typed since."""
    text = scene.model.card.examples[0]
    return model_view(scene, text, token=None, block=block + 1, head=head + 1, section="attention")


def _heads(scene: Scene) -> Facts:
    earned = {kind: scene.model.head_scores[kind] >= KINDS[kind].earned_at for kind in KINDS}
    sinks, in_depth = earned["sink"], ("self", "previous", "syntax")
    late = sinks[len(sinks) // 2 :]
    named = np.any([heads for kind, heads in earned.items() if kind != "sink"], axis=0)
    return {
        "named_heads": int(named.sum()),
        "sink_heads": int(sinks.sum()),
        "late_sink_share": percent(late.mean(), 0),
        "ends_in_sinks": bool(late.mean() > 0.5),
        "lacks_sinks": not sinks.any(),
        "has_previous": bool(earned["previous"].any()),
        "previous_view": _head_view(scene, *best_head(scene, "previous")[:2]),
        "has_induction": bool(earned["induction"].any()),
        "lacks_induction": not earned["induction"].any(),
        "induction_view": real_head_view(scene, "induction"),
        "has_depth_story": all(earned[kind].any() for kind in in_depth),
        **{f"real_{kind}_block": best_head(scene, kind)[0] + 1 for kind in in_depth},
    }


def _subject(scene: Scene) -> Facts:
    """Whether the opening head gives most of the last token's attention to the subject."""
    prompts, card = scene.prompts, scene.model.card
    if not prompts.looked_at or card.examples[0] != prompts.opening:
        return {"looks_at_subject": False}
    so_far = "".join(prompts.opening.partition(prompts.looked_at)[:2])
    block, head = card.opening_head
    subject = len(scene.model.tokenizer.encode(so_far)) - 1
    weight = float(scene.trace.blocks[block].pattern[head, -1, subject])
    return {
        "looks_at_subject": weight > 0.5,
        "subject": quoted(scene, prompts.looked_at),
        "subject_block": block + 1,
        "subject_head": head + 1,
        "subject_weight": percent(weight, 0),
        "subject_view": _head_view(scene, block, head),
    }


def _guesses(scene: Scene) -> Facts:
    ranking, text = scene.ranking(), scene.model.card.examples[0]
    return {
        "example": quoted(scene, text),
        "favourite": _token(scene.candidate(int(ranking.ids[0]))),
        "favourite_cold": percent(distribution(ranking, 0.5).probability(0)),
        "favourite_probability": percent(distribution(ranking, 1).probability(0)),
        "favourite_hot": percent(distribution(ranking, 2).probability(0)),
        "favourite_chance": percent(scene.distribution().probability(0)),
        "opening_temperature": written(scene.state.t),
        "opening_top_k": scene.state.k,
        "top_p": decimal(DEFAULT_TOP_P, 1),
        "kept_at_1": distribution(ranking, 1, top_p=DEFAULT_TOP_P).kept,
        "kept_at_2": distribution(ranking, 2, top_p=DEFAULT_TOP_P).kept,
        "top_p_view": model_view(scene, text, token=None, t=1, p=DEFAULT_TOP_P, section="sampling"),
    }


def _preference(
    scene_for: SceneFor, text: str, right: str, wrong: str
) -> tuple[float, float] | None:
    """Two words' probabilities after a text, if each is one token and the right one is ahead."""
    scene = recording_of(text, scene_for)
    if scene is None:
        return None
    tokens = [
        scene.model.tokenizer.encode(text + word)[len(scene.run.ids) :] for word in (right, wrong)
    ]
    if any(len(word) != 1 for word in tokens):
        return None
    shares = distribution(scene.ranking(), 1)
    ranks = shares.ranking.ids.tolist()
    first, second = (shares.probability(ranks.index(word[0])) for word in tokens)
    return (first, second) if first > CLEARLY * second else None


def _story(scene: Scene, scene_for: SceneFor) -> Facts:
    story, (right, wrong) = scene.prompts.story, scene.prompts.rivals
    shares = _preference(scene_for, story, right, wrong)
    if shares is None:
        return {"follows_story": False}
    return {
        "follows_story": True,
        "story": quoted(scene, story),
        "story_right": quoted(scene, right),
        "story_wrong": quoted(scene, wrong),
        "story_right_share": percent(shares[0], 2),
        "story_wrong_share": percent(shares[1], 2),
    }


def _agreement(scene: Scene, scene_for: SceneFor) -> Facts:
    """Whether the model makes a relative pronoun agree with its noun, in both genders."""
    if scene.model.card.language != "ar":
        return {"knows_gender": False}
    masculine = _preference(scene_for, MASCULINE, WHO_MASCULINE, WHO_FEMININE)
    feminine = _preference(scene_for, FEMININE, WHO_FEMININE, WHO_MASCULINE)
    if masculine is None or feminine is None:
        return {"knows_gender": False}
    return {
        "knows_gender": True,
        "masculine": quoted(scene, MASCULINE),
        "feminine": quoted(scene, FEMININE),
        "who_masculine": quoted(scene, WHO_MASCULINE),
        "who_feminine": quoted(scene, WHO_FEMININE),
        "masculine_right": percent(masculine[0], 2),
        "masculine_wrong": percent(masculine[1], 2),
        "feminine_right": percent(feminine[0], 2),
        "feminine_wrong": percent(feminine[1], 2),
        "masculine_view": model_view(scene, MASCULINE, token=None, t=1, k=0, section="sampling"),
        "feminine_view": model_view(scene, FEMININE, token=None, t=1, k=0, section="sampling"),
        "agreeing_surprise": decimal(-math.log(feminine[0])),
        "clashing_surprise": decimal(-math.log(feminine[1])),
        "agreeing_view": model_view(scene, FEMININE + WHO_FEMININE, section="training"),
        "clashing_view": model_view(scene, FEMININE + WHO_MASCULINE, section="training"),
    }


def _paper(scene_for: SceneFor) -> Facts:
    def extent(low: float, high: float) -> object:
        return isolated(f"{decimal_text(low, 1)} … {decimal_text(high, 1)}")

    dots, width = PUBLISHED_RANGES["dot"], course.CONFIG.head_width
    recording = recording_of(SENTENCES["en"].text, scene_for)
    first_head = recording.trace.blocks[0].head(0).dot if recording else np.zeros(1)
    return {
        "paper_dots": extent(*dots),
        "paper_scaled": extent(*PUBLISHED_RANGES["scaled"]),
        "paper_root": isolated(f"√{width}"),
        "true_scaled": extent(*(end / math.sqrt(width) for end in dots)),
        "paper_head_found": np.allclose([first_head.min(), first_head.max()], dots, atol=0.1),
        "paper_head_view": model_view(
            scene_for(""), SENTENCES["en"].text, block=1, head=1, section="attention"
        ),
        "paper_settings": isolated(f"T = {written(PUBLISHED_TEMPERATURE)}, k = {PUBLISHED_TOP_K}"),
        "paper_gap": decimal(math.ceil(1000 * np.abs(published_gaps()).max()) / 1000, 3),
    }
