import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.app.happenings import view_of
from tests.hard_texts import HARD_TEXTS
from tpath_browser.app.link import fragment, to_link
from tpath_browser.app.state import CORE_KEYS, Problem
from tpath_browser.features.registry import FEATURES
from tpath_browser.model.activations import Address
from tpath_browser.model.edits import POSITIONS, Part

KEYS = [key.name for keys in (CORE_KEYS, *(each.keys for each in FEATURES)) for key in keys]
WORDS = "1 3 0.5 -1 nan inf 1e9 ar model course arabic path h1.2,pos dot.1.1.1.1 % %D8 1,2"
VALUES = st.text(max_size=12) | st.sampled_from(WORDS.split())
LINKS = st.lists(st.tuples(st.sampled_from([*KEYS, "x", ""]), VALUES), max_size=8).map(
    lambda pairs: "&".join(f"{key}={value}" for key, value in pairs)
)


def named(state):
    return [problem.detail for problem in state.problems]


def test_no_two_keys_share_a_name():
    assert len(set(KEYS)) == len(KEYS)


def test_the_documented_link(play):
    state = play("#lang=en&source=model&text=Hello&block=3&head=5&token=1&t=0.8&k=5&open=attention")
    place = {"block": 3, "head": 5, "token": 1, "open": "attention"}
    assert (view_of(state), state.problems) == ({"lang": "en", "text": "Hello", **place}, ())


@pytest.mark.parametrize(
    ("link", "key", "value"),
    [
        ("t=٠٫٨", "t", 0.8),
        ("t=0,7", "t", 0.7),
        ("block=٣", "block", 3),
        ("lang=AR", "lang", "ar"),
        ("LANG=ar", "model", "arabic"),
        ("lang=ar&text=a+b%2Bc", "text", "a b+c"),
        ("lang=ar&text=hi", "source", "model"),
        ("text=100%", "text", "100%"),
        ("#lang=en&amp;block=2&amp;amp;head=3", "head", 3),
        ("#?block=2", "block", 2),
        ("off=H3.2,pos", "off", {Part("head", 2, 1), POSITIONS}),
        ("source=course&value=dot.6.4.3.5", "value", Address("dot", 5, 3, 2, 4)),
        ("value=logit.1.0", "value", Address("logit", 0, 0)),
    ],
)
def test_what_can_be_understood_is_used(link, key, value, play, program):
    state = play(link)
    assert (state[program.keys[key]], state.problems) == (value, ())


@pytest.mark.parametrize(
    ("link", "source", "model"),
    [
        ("lang=ar", "model", "arabic"),
        ("lang=ar&block=2&embed=path", "model", "arabic"),
        ("lang=ar&source=course", "course", None),
        ("lang=ar&source=model", "model", None),
        ("lang=ar&model=tiny", "model", "tiny"),
        ("lang=ar&text=hi", "model", None),
        ("lang=ar&off=pos", "model", None),
        ("lang=en", "model", None),
        ("lang=en&model=arabic", "model", "arabic"),
    ],
)
def test_only_a_link_that_names_no_prompt_opens_on_the_arabic_model(link, source, model, play):
    state = play(link)
    assert (state.source, state.model, state.problems) == (source, model, ())


@pytest.mark.parametrize(
    "part",
    [
        *("colour=red", "block=4", "block=0", "t=nan", "t=11", "k=-1", "k=399", "p=2"),
        *("text=%D8%", "added=398", "added=1,x", "token=99", "off=h4.1", "off=h1", "lang=fr"),
        *("value=q.1.9.1.1", "value=q.1", "candidate=398", "model=llama", "open=all"),
        *("off=h1.6", "versus=398", "word=99", "section=nowhere", "embed=nowhere", "kind=odd"),
        *("tour=99", "journey=99", "question=99", "code=all", "seed=-1"),
        *("draft=hi", "progress=1", "drafts=print(1)", "live=ready"),
    ],
)
def test_the_rest_is_named(part, play):
    state = play(f"head=4&{part}")
    assert (named(state), state.draft) == ([part], None)
    assert view_of(state) == {"lang": "en", "head": 4}


@pytest.mark.parametrize(
    "part", ["block=3", "head=5", "k=398", "added=397", "off=h3.5", "value=q.1.8.3.5", "t=10"]
)
def test_the_last_value_of_a_range_is_used(part, play):
    state = play(part)
    assert (to_link(state), state.problems) == (f"lang=en&source=model&{part}", ())


def test_conflicting_keys_are_named(play):
    assert named(play("k=3&p=0.5")) == ["k=3"]
    assert named(play("source=course&text=hi")) == ["text=hi"]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("a" * 257, Problem("tokens", size=257, limit=256)),
        ("a" * 1_000_000, Problem("characters", size=1_000_000, limit=10_000)),
    ],
    ids=["tokens", "flood"],
)
def test_a_prompt_past_the_limit_is_refused_whole(text, problem, play):
    state = play(fragment(text=text, block=2))
    assert (state.draft, state.text, state.block, state.problems) == (text, None, 2, (problem,))


def test_a_prompt_at_the_limit_is_admitted(play):
    state = play(fragment(text="a" * 256))
    assert (state.text, state.problems) == ("a" * 256, ())


@pytest.mark.parametrize("text", HARD_TEXTS)
def test_any_text_survives_its_link(text, play):
    link = to_link(play(fragment(text=text)))
    assert play(link).text == text
    assert not set(link) & set("<>\"' #\n")


@settings(max_examples=1500)
@given(link=LINKS)
def test_any_link_gives_a_state_whose_own_link_reopens_it(play, link):
    state = play(link)
    again = play(to_link(state))
    assert (view_of(again), again.problems) == (view_of(state), ())


@pytest.mark.parametrize("text", ["Stop here.", "a,", "a-", "a_", "a~", "why?", "(so)", "قف."])
def test_a_link_ends_in_nothing_that_a_chat_app_drops(text, play):
    link = to_link(play(fragment(text=text)))
    assert (link[-1].isalnum(), play(link).text) == (True, text)
