from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.hard_texts import HARD_TEXTS
from tpath_browser.app.link import fragment, from_link, to_link
from tpath_browser.app.state import Problem, State, opening
from tpath_browser.model.activations import Address
from tpath_browser.model.edits import POSITIONS, Part
from tpath_browser.sources.manifest import Edition

VALUES = st.text(max_size=12) | st.sampled_from(
    [
        "1",
        "3",
        "0.5",
        "-1",
        "nan",
        "inf",
        "1e9",
        "ar",
        "model",
        "course",
        "h1.2,pos",
        "dot.1.1.1.1",
        "%",
        "%D8",
        "1,2",
    ]
)
LINKS = st.lists(st.tuples(st.sampled_from([*READERS, "x", ""]), VALUES), max_size=8).map(
    lambda pairs: "&".join(f"{key}={value}" for key, value in pairs)
)


def named(state):
    return [problem.detail for problem in state.problems]


@pytest.fixture
def admit(gpt2_model, tokenizer):
    edition = Edition((gpt2_model.card,))
    return lambda link: admitted(from_link(link, "en"), opening("en"), edition, tokenizer, True)


def test_the_documented_link():
    link = "#lang=en&source=model&text=Hello&block=3&head=5&token=1&t=0.8&k=5&open=attention"
    expected = State("en", "model", text="Hello", block=3, head=5, token=1, open="attention")
    assert from_link(link, "ar") == expected


@pytest.mark.parametrize(
    ("link", "key", "value"),
    [
        ("t=٠٫٨", "t", 0.8),
        ("t=0,7", "t", 0.7),
        ("block=٣", "block", 3),
        ("lang=AR", "lang", "ar"),
        ("LANG=ar", "source", "course"),
        ("lang=ar&text=a+b%2Bc", "text", "a b+c"),
        ("lang=ar&text=hi", "source", "model"),
        ("text=100%", "text", "100%"),
        ("off=H6.2,pos", "off", {Part("head", 5, 1), POSITIONS}),
        ("value=dot.6.4.3.5", "value", Address("dot", 5, 3, 2, 4)),
        ("value=logit.1.0", "value", Address("logit", 0, 0)),
    ],
)
def test_what_can_be_understood_is_used(link, key, value):
    state = from_link(link, "en")
    assert (getattr(state, key), state.problems) == (value, ())


@pytest.mark.parametrize(
    "part",
    [
        *("colour=red", "block=99", "block=0", "t=nan", "t=11", "k=-1", "k=50258", "p=2"),
        *("text=%D8%", "added=50257", "added=1,x", "token=7", "off=h13.1", "off=h1", "lang=fr"),
        *("value=q.1.65.1.1", "value=q.1", "candidate=99999", "model=llama", "open=all"),
    ],
)
def test_the_rest_is_named(part, admit):
    state, refused = admit(f"head=4&{part}")
    assert (named(state), refused) == ([part], None)
    assert replace(state, problems=()) == replace(opening("en"), head=4)


def test_conflicting_keys_are_named():
    assert named(from_link("k=3&p=0.5", "en")) == ["k=3"]
    assert named(from_link("source=course&text=hi", "en")) == ["text=hi"]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("a" + " a" * 256, Problem("tokens", size=257, limit=256)),
        ("a" * 1_000_000, Problem("characters", size=1_000_000, limit=10_000)),
    ],
    ids=["tokens", "flood"],
)
def test_a_prompt_past_the_limit_is_refused_whole(text, problem, admit):
    state, refused = admit(fragment(text=text, block=2))
    assert (refused, state.text, state.block, state.problems) == (text, None, 2, (problem,))


def test_a_prompt_at_the_limit_is_admitted(admit):
    assert admit(fragment(text="a" + " a" * 255))[0].problems == ()


@pytest.mark.parametrize("text", HARD_TEXTS)
def test_any_text_survives_its_link(text):
    state = State("en", "model", text=text)
    assert from_link(to_link(state), "ar") == state
    assert not set(to_link(state)) & set("<>\"' #\n")


@settings(max_examples=1500, derandomize=True, deadline=None)
@given(link=LINKS)
def test_any_link_gives_a_state_whose_own_link_reopens_it(gpt2_model, tokenizer, link):
    edition = Edition((gpt2_model.card,))
    state, _ = admitted(from_link(link, "en"), opening("en"), edition, tokenizer, True)
    assert from_link(to_link(state), "ar") == replace(state, problems=())
