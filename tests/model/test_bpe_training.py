from collections import Counter
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from tpath_browser.features.lesson.bpe_trainer import ARABIC_PARAGRAPH
from tpath_browser.model.bpe import MOST_MERGES, Training
from tpath_browser.model.tokenizer import chunks


def joined(word, pair):
    """The textbook merge, from left to right."""
    done = []
    for piece in word:
        if done and (done[-1], piece) == pair:
            done[-1] += piece
        else:
            done.append(piece)
    return done


@given(st.text("aab الين\n😀\0", max_size=60))
def test_each_rule_merges_a_commonest_pair_until_none_comes_twice(text):
    training = Training(text)
    words = [[bytes([byte]) for byte in chunk.encode()] for chunk in chunks(text)]
    for done in range(len(training.rules) + 1):
        assert training.split(done) == [piece for word in words for piece in word]
        counts = Counter(pair for word in words for pair in pairwise(word))
        most = max(counts.values(), default=0)
        if done == len(training.rules):
            assert most < 2
            break
        rule = training.rules[done]
        pair = training.pieces[rule.left], training.pieces[rule.right]
        assert counts[pair] == rule.uses == most
        words = [joined(word, pair) for word in words]


def test_the_article_and_the_plural_ending_emerge_early():
    assert {"ال".encode(), "ين".encode()} <= set(Training(ARABIC_PARAGRAPH).learned[:15])


def test_training_stops_at_its_limit():
    text = " ".join(f"{number**3}" for number in range(1000))
    training = Training(text)
    assert len(training.rules) == MOST_MERGES
    assert b"".join(training.split(MOST_MERGES)) == text.encode()
