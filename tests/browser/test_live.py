"""The real GPT-2, downloaded into the worker."""

import numpy as np
import pytest

from tests.browser.driving import (
    ARABIC,
    SENTENCE_IDS,
    candidates,
    follow,
    link_of,
    press,
    problem,
    run,
    token_ids,
)
from tests.browser.helpers import load_model, settle
from tests.reference import run_of
from tpath_browser.app.link import fragment
from tpath_browser.model import gpt2
from tpath_browser.model.equations import softmax
from tpath_browser.model.passes import forward


@pytest.fixture
def assert_right(gpt2_weights):
    def check(page):
        """The candidates on the page are those of the tokens on the page."""
        (logits,) = gpt2.logits(gpt2_weights, forward(gpt2_weights, token_ids(page)).stream[-1:])
        ids, shares = zip(*list(candidates(page).items())[:5], strict=True)
        assert logits[list(ids)] == pytest.approx(np.sort(logits)[::-1][:5], abs=0.1)
        assert shares == pytest.approx(softmax(logits[list(ids)] / 0.8), abs=0.012)

    return check


def test_own_text_and_generation(visit, assert_right, tokenizer):
    expected = run_of("The capital")
    page = visit(fragment(lang="en", text=expected["text"]))
    load_model(page)
    assert token_ids(page) == expected["ids"]
    assert list(candidates(page).values())[:5] == pytest.approx(
        expected["top5_at_t0.8_k5"], abs=0.01
    )
    assert "compressed copy" in page.inner_text("#path .caption")

    follow(page, "lang=en&t=0")
    press(page, "generate")
    assert token_ids(page) == [*SENTENCE_IDS, 38350]
    press(page, "undo")
    assert token_ids(page) == SENTENCE_IDS

    # Ten quick presses add ten tokens, and the same seed adds the same ten.
    drawn = []
    for _ in range(2):
        follow(page, fragment(lang="ar", text=ARABIC, seed=3))
        page.eval_on_selector(
            "[data-action=generate]", "b => { for (let i = 0; i < 10; i++) b.click() }"
        )
        settle(page)
        drawn.append(token_ids(page)[33:])
    assert drawn[0] == drawn[1] == [int(token) for token in link_of(page)["added"].split(",")]
    assert len(drawn[0]) == 10
    assert_right(page)
    shown = page.inner_text(".added-tokens")
    assert all(
        letter in shown
        for letter in tokenizer.decode(drawn[0]).decode(errors="ignore").replace(" ", "")
    )
    assert "\ufffd" not in page.inner_text("body")

    follow(page, "lang=en&text=The end.&added=50256")
    assert "<|endoftext|>" in page.inner_text("[data-token='4']")
    assert_right(page)
    for text in ("Hi", "   ", "one\n\ttwo"):
        run(page, text)
        assert_right(page)


def test_the_limit_and_fast_changes(visit, assert_right):
    page = visit("lang=en")
    load_model(page)
    longest = "The" + " cat sat on a mat" * 51
    page.evaluate(
        """async ([links]) => {
          for (const link of links) {
            location.hash = link;
            await new Promise(done => setTimeout(done, 120));
          }
        }""",
        [
            [
                fragment(text=longest),
                "source=course",
                "text=One two",
                fragment(text=ARABIC),
                "text=Red",
            ]
        ],
    )
    settle(page)
    assert token_ids(page) == [7738]
    assert_right(page)

    run(page, longest)
    assert len(token_ids(page)) == 256
    assert_right(page)
    press(page, "generate")
    assert "256" in problem(page)
    assert len(token_ids(page)) == 256
