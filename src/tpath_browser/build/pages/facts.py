"""The numbers that the lesson's text quotes, worked out from the build's own model."""

import math

import numpy as np

from tpath_browser.analysis.heads import KINDS
from tpath_browser.app.link import fragment
from tpath_browser.app.readers import written
from tpath_browser.app.state import DEFAULT_TOP_P, MAX_CHARACTERS
from tpath_browser.build.pages.fixed_figures import SceneFor, english_recording, published_gaps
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
from tpath_browser.ui.numbers import decimal, decimal_text, isolated, percent
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.controls import model_view
from tpath_browser.ui.widgets.tiles import token_count

Facts = dict[str, object]
SPLIT_WORD = " المستخدمين"
SHREDDED = 2  # times as many tokens as English, from which a tokenizer hardly knows Arabic


def facts(scene: Scene, scene_for: SceneFor) -> Facts:
    found = _sizes(scene) | _tokens(scene) | _course() | _heads(scene) | _paper(scene_for)
    ranking = scene.ranking()
    found |= {
        "top_p": decimal(DEFAULT_TOP_P, 1),
        "kept_at_1": distribution(ranking, 1, top_p=DEFAULT_TOP_P).kept,
        "kept_at_2": distribution(ranking, 2, top_p=DEFAULT_TOP_P).kept,
        "top_p_view": model_view(scene, None, t=1, p=DEFAULT_TOP_P, section="sampling"),
    }
    return {name: f"{fact:,}" if type(fact) is int else fact for name, fact in found.items()}


def _sizes(scene: Scene) -> Facts:
    config = scene.model.card.config
    parameters = model_parameters(config)
    total = sum(parameters.values())
    return {
        "model": scene.model_name,
        "vocabulary": config.vocabulary,
        "width": config.width,
        "mlp_width": config.mlp_width,
        "positions": config.positions,
        "blocks": config.blocks,
        "heads": config.heads,
        "all_heads": config.blocks * config.heads,
        "root": isolated(f"√{config.head_width}"),
        "minus_infinity": decimal(-math.inf),
        "parameters": total,
        "embedding_share": percent(parameters["token_embedding"] / total, 0),
        "character_limit": MAX_CHARACTERS,
    }


def _tokens(scene: Scene) -> Facts:
    tokenizer, knows_arabic = scene.model.tokenizer, scene.edition.model_for("ar")
    arabic, english = (tokenizer.encode(SENTENCES[lang].text) for lang in ("ar", "en"))
    texts = [tokenizer.piece(token).decode(errors="ignore") for token in range(len(tokenizer))]
    return {
        "word_tokens": token_count(scene, len(tokenizer.encode(SPLIT_WORD))),
        "arabic_tokens": len(arabic),
        "english_tokens": len(english),
        "partial_tokens": sum(texts[token].encode() != tokenizer.piece(token) for token in arabic),
        "arabic_vocabulary": sum(any("ء" <= letter <= "ي" for letter in text) for text in texts),
        "shreds_arabic": len(arabic) > SHREDDED * len(english),
        "arabic_view": fragment(
            source="model", model=scene.edition.link_key(knows_arabic), section="path"
        ),
        "arabic_model": scene.name(knows_arabic.name),
        "knows_arabic": scene.model.card.language == "ar",
    }


def _course() -> Facts:
    kinds = DESIGNED_KINDS
    return {
        "course_tokens": len(SENTENCES["ar"].tokens),
        "course_width": course.CONFIG.width,
        "course_blocks": course.CONFIG.blocks,
        "course_heads": len(kinds),
        "named_designs": kinds.index(None),
        "first_unclear": kinds.index(None) + 1,
        **{f"designed_{kind}_block": block + 1 for kind, block in PEAK_BLOCKS.items()},
        **{
            f"designed_{kind}_view": designed_head_view(block, kinds.index(kind))
            for kind, block in PEAK_BLOCKS.items()
        },
    }


def _heads(scene: Scene) -> Facts:
    earned = {kind: scene.model.head_scores[kind] >= KINDS[kind].earned_at for kind in KINDS}
    sinks = earned["sink"]
    late = sinks[len(sinks) // 2 :]
    named = np.any([heads for kind, heads in earned.items() if kind != "sink"], axis=0)
    return {
        "named_heads": int(named.sum()),
        "sink_heads": int(sinks.sum()),
        "late_sink_share": percent(late.mean(), 0),
        "ends_in_sinks": bool(late.mean() > 0.5),
        "has_induction": bool(earned["induction"].any()),
        "lacks_induction": not earned["induction"].any(),
        "has_depth_story": all(earned[kind].any() for kind in ("self", "previous", "syntax")),
        "induction_view": real_head_view(scene, "induction"),
        **{f"real_{kind}_block": best_head(scene, kind)[0] + 1 for kind in KINDS},
    }


def _paper(scene_for: SceneFor) -> Facts:
    def span(low: float, high: float) -> object:
        return isolated(f"{decimal_text(low, 1)} … {decimal_text(high, 1)}")

    dots, width = PUBLISHED_RANGES["dot"], course.CONFIG.head_width
    recording = english_recording(scene_for)
    first_head = recording.trace.blocks[0].head(0).dot if recording else np.zeros(1)
    return {
        "paper_dots": span(*dots),
        "paper_scaled": span(*PUBLISHED_RANGES["scaled"]),
        "paper_root": isolated(f"√{width}"),
        "true_scaled": span(*(end / math.sqrt(width) for end in dots)),
        "paper_head_found": np.allclose([first_head.min(), first_head.max()], dots, atol=0.1),
        "paper_head_view": model_view(
            scene_for(""), SENTENCES["en"].text, block=1, head=1, section="attention"
        ),
        "paper_settings": isolated(f"T = {written(PUBLISHED_TEMPERATURE)}, k = {PUBLISHED_TOP_K}"),
        "paper_gap": decimal(math.ceil(1000 * np.abs(published_gaps()).max()) / 1000, 3),
    }
