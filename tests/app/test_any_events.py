from hypothesis import given, settings
from hypothesis import strategies as st

from tests.app.happenings import ARRIVED, press, typed, view_of
from tests.hard_texts import HARD_TEXTS
from tpath_browser.app.events import Changed, Entered, Noted, Opened
from tpath_browser.app.link import fragment, to_link
from tpath_browser.app.state import State
from tpath_browser.features.lab.number import DRAWER
from tpath_browser.features.quiz import QUESTION
from tpath_browser.features.registry import FEATURES, SCREEN_OF
from tpath_browser.model.activations import STAGES

TEXTS = ["", "abc", "a1" * 100, "a" * 256, "a" * 257, "ـ", *HARD_TEXTS[:4]]
NUMBERS, IDS = [None, 1, 2, 5, 6, 12, 99], [7, 397, 8000, 38350]
VALUES = {
    "source": ["course", "model"],
    "model": [None, "arabic", "tiny"],
    "text": TEXTS,
    "off": [None, "pos", "h1.1,m2", "h6.6", "b12"],
    "t": [0, 0.8, 10],
    "k": [0, 5, 1000, 50_000],
    "p": [None, 0, 0.9],
    "open": [None, *STAGES],
    "section": [*SCREEN_OF],
    "value": [None, "dot.2.1.1.1", "q.6.32.6.6", "logit.1.38350", "ln_final.1.40"],
    **dict.fromkeys(("block", "head", "token", "word", "chunk", "merge", "question"), NUMBERS),
    **dict.fromkeys(("candidate", "versus"), IDS),
}
ONLY_IN_LINKS = {
    "lang": ["ar", "en"],
    "added": IDS,
    "embed": [*SCREEN_OF],
    **dict.fromkeys(("tour", "journey", "seed"), NUMBERS),
}
DATA = {
    "choose-source": [
        {"source": "course"},
        {"source": "model"},
        {"source": "model", "model": "arabic"},
    ],
    "language": [{"lang": "ar"}, {"lang": "en"}],
    "add-token": [{"token": token, "after": after} for token in IDS for after in (0, 1, 9)],
    "expand": [{"expands": stage} for stage in STAGES],
    "choose-exercise": [{"exercise": "other"}],
    "answer": [{"number": 1, "choice": "right"}, {"number": 7, "choice": "replaced"}],
    "retry-wrong": [{"questions": "pass residual"}, {"questions": "mask"}],
    "read-on": [{"section": name} for name in ("axes", "output")],
    "see-answer": [{"view": "source=course&block=1&section=path"}, {"view": "token=3&k=2"}],
    **{name: [{"value": n} for n in (0, 3, 99)] for name in ("tour-step", "journey-stop")},
}


def one_of_each(groups):
    """Each group is as likely as any other, whatever its size."""
    return st.one_of([st.sampled_from(group) for group in groups])


def links(values, most):
    parts = one_of_each([fragment(**{key: v}) for v in each] for key, each in values.items())
    return st.lists(parts, max_size=most).map("&".join)


PRESSES = one_of_each(
    [press(name, **data) for data in DATA.get(name, [{}])]
    for feature in FEATURES
    for name in feature.actions
)
HAPPENINGS = one_of_each(
    [
        [typed(text) for text in (*TEXTS, "a\ud800")],
        [ARRIVED, Noted({State.live: "absent"}), Noted({State.hover: 2})],
        [Entered(key, text) for key in ("split", "corpus", "arabic") for text in TEXTS],
        [Entered(key, text) for key in ("t", "k", "p", "merges") for text in ("0", "1")],
    ]
)
LINKS = links(VALUES | ONLY_IN_LINKS, 6)
CHANGES = st.builds(Changed, links(VALUES, 2), st.sampled_from(["", DRAWER]))


@settings(max_examples=600)
@given(LINKS, st.lists(PRESSES | HAPPENINGS | CHANGES | LINKS.map(Opened), max_size=15))
def test_any_events_give_a_state_whose_own_link_reopens_the_view(play, link, events):
    state = play(link)
    for event in events:
        state = play(state, event)
        again = play(to_link(state))
        view = view_of(state)
        if state[QUESTION] and not (state.section or state.embed):
            view["section"] = "check"  # no control for a question is on the first screen
        assert (view_of(again), again.problems) == (view, ())
