"""The real GPT-2, downloaded into the worker."""

import pytest

from tests.browser.driving import (
    ARABIC,
    SENTENCE_IDS,
    added_ids,
    assert_guesses_are_of,
    candidates,
    follow,
    link_of,
    press,
    problem,
    run,
    token_ids,
)
from tests.browser.helpers import settle
from tests.reference import run_of
from tpath_browser.app.link import fragment

COUNTING = "1 2 3 4 5 6 7 8 9 10"  # GPT-2 counts on, and ends no sentence
WRITE_AND_STOP_AT = """count => new Promise(done => {
  const press = () => document.querySelector("[data-action=write-on]").click();
  const text = document.querySelector(".generated");
  new MutationObserver((_, observer) => {
    if (text.querySelectorAll("a").length < count) return;
    observer.disconnect();
    done(document.querySelector("[data-action=write-on]").textContent);
    press();
  }).observe(text, {childList: true, subtree: true});
  press();
})"""


@pytest.fixture
def assert_right(gpt2_weights):
    return lambda page: assert_guesses_are_of(gpt2_weights, page)


def test_own_text_and_generation(loaded, assert_right, tokenizer):
    expected = run_of("The capital")
    page = loaded(fragment(lang="en", text=expected["text"]))
    assert token_ids(page) == expected["ids"]
    assert list(candidates(page).values())[:5] == pytest.approx(
        expected["top5_at_t0.8_k5"], abs=0.01
    )
    assert "compressed copy" in page.inner_text("#path .sources")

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
    assert drawn[0] == drawn[1] == added_ids(page)
    assert len(drawn[0]) == 10
    assert_right(page)
    shown = page.inner_text(".generated")
    assert all(
        letter in shown
        for letter in tokenizer.decode(drawn[0]).decode(errors="ignore").replace(" ", "")
    )
    assert "\ufffd" not in page.inner_text("body")

    follow(page, "lang=en&text=The end.&added=50256")
    assert page.inner_text("[data-token='4']") == "∎"
    assert_right(page)
    for text in ("Hi", "   ", "one\n\ttwo"):
        run(page, text)
        assert_right(page)


def test_write_on_stops_at_a_second_press_and_back_takes_it_all_back(loaded):
    page = loaded(fragment(lang="en", text=COUNTING, t=0))
    assert page.evaluate(WRITE_AND_STOP_AT, 3) == "Stop"
    settle(page)
    assert (len(added_ids(page)), page.inner_text("[data-action=write-on]")) == (3, "Write on")
    page.go_back()
    settle(page)
    assert (link_of(page)["text"], added_ids(page)) == (COUNTING, [])


def test_write_on_stops_where_a_sentence_ends(loaded, tokenizer):
    page = loaded(fragment(lang="en", text="Thank you very", t=0))
    press(page, "write-on")
    written = tokenizer.decode(added_ids(page)).decode()
    assert written.startswith(" much")
    assert written.index(".") == len(written) - 1


def test_write_on_stops_at_thirty_and_one_undo_takes_them_back(loaded):
    page = loaded(fragment(lang="en", text=COUNTING, t=0))
    press(page, "generate")
    before = token_ids(page)
    press(page, "write-on")
    assert len(token_ids(page)) == len(before) + 30
    press(page, "undo")
    assert token_ids(page) == before


@pytest.mark.parametrize("action", ["generate", "write-on"])
def test_a_token_pressed_for_is_never_added_to_another_prompt(loaded, assert_right, action):
    page = loaded("lang=en")
    page.fill("#prompt", f"The worker has yet to {action}")
    page.evaluate(
        """action => {
          const box = document.querySelector("#prompt");
          box.value += " this";  // too late to be run ahead
          box.dispatchEvent(new Event("input", {bubbles: true}));
          document.querySelector(`[data-action=${action}]`).click();
          const menu = document.querySelector(".examples select");
          menu.selectedIndex = [...menu.options].findIndex(each => each.text.startsWith("I think"));
          menu.dispatchEvent(new Event("change", {bubbles: true}));
        }""",
        action,
    )
    settle(page)
    assert (token_ids(page), added_ids(page)) == (run_of("I think")["ids"], [])
    assert_right(page)


def test_the_limit_and_fast_changes(loaded, assert_right):
    page = loaded("lang=en")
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
