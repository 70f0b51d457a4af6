"""What one run of the student's code leaves for the next."""

import pytest

from tpath_browser.features.console.protocol import ranking_message, run_messages
from tpath_browser.features.console.session import Session


def hand_over(session, scene):
    scene.ranking()
    for message in run_messages(scene.run, scene.model.tokenizer):
        session.take(message)
    session.take(ranking_message(scene.run, scene.position))
    return session


def printed(session, code):
    outcome = session.run(code)
    assert not outcome.error
    return outcome.printed.strip()


@pytest.fixture
def scene(scene_at):
    return scene_at("lang=ar", model="arabic")


def test_each_run_sees_the_true_values(scene):
    session = hand_over(Session(), scene)
    look = "print(trace.blocks[0].pattern.sum(), trace.blocks[1].resid_pre.sum(), logits[0])"
    true = printed(session, look)
    printed(session, "trace.blocks[0].pattern[:] = 0; trace.blocks[1].resid_pre[:] = 0")
    session.run("logits[0] = 0")
    assert printed(session, look) == true


def test_a_name_is_the_students_until_it_is_deleted_or_the_page_has_other_values(scene):
    session = hand_over(Session(), scene)
    printed(session, "tokens = logits = 'mine'")
    session.take(ranking_message(scene.run, scene.position))
    assert printed(session, "print(tokens, logits); del logits") == "mine mine"
    assert printed(session, "len(logits)") == str(len(scene.ranking().logits))
    assert printed(hand_over(session, scene), "len(tokens)") == str(len(scene.run.ids))


@pytest.mark.parametrize(
    ("lang", "words"), [("ar", "التصوّر الإنشاء الرؤية"), ("en", "visualize create see")]
)
def test_the_course_examples_ids_decode_to_its_words_and_any_text_to_itself(lang, words, scene_at):
    scene = scene_at(f"lang={lang}&source=course", model="arabic")
    session, model = hand_over(Session(), scene), scene.model.tokenizer
    assert printed(session, "print(tokenizer.decode(candidates[:3]).decode())") == words
    taken = [token for token in scene.run.ids if token < len(model)]
    text = model.decode(taken).decode(errors="ignore")
    assert set(taken) & set(model.encode(text))
    again = printed(session, f"tokenizer.decode(tokenizer.encode({text!r}))")
    assert again == repr(model.decode(model.encode(text)))
