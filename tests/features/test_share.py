from dataclasses import replace
from html.parser import HTMLParser

import pytest
from htpy import fragment

from tests.app.happenings import view_of
from tests.markup import values_of, with_state
from tpath_browser.app.state import State
from tpath_browser.build.pages.scenes import linked_state
from tpath_browser.features.export.credit import credit
from tpath_browser.features.share.address import view_address
from tpath_browser.features.share.view import share, snippet

PAGE = "https://example.org/nlp/?ticket=secret#old"


def tags(markup):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda name, attributes: found.append((name, dict(attributes)))
    parser.feed(markup)
    return found


def with_edition(scene, **changes):
    return replace(scene, library=replace(scene.library, edition=replace(scene.edition, **changes)))


def reopened(address, scene):
    return linked_state(address.partition("#")[2], scene.library, "en")


def test_the_link_reopens_the_view_and_carries_no_query(scene_at):
    scene = scene_at("lang=ar&block=3&head=5&token=2&open=mlp", model="tiny")
    address = view_address(PAGE, scene.state)
    assert address.startswith("https://example.org/nlp/#")
    assert view_of(reopened(address, scene)) == view_of(scene.state)


def test_a_private_text_is_in_neither_the_paths_link_nor_its_iframe(scene_at):
    private = "&".join(f"{key}=private" for key in ("split", "corpus", "arabic", "english"))
    scene = scene_at(f"text=abc&block=2&{private}&section=path", model="tiny")
    scene = with_state(scene, {State.draft: "private", State.own_text: "private"})
    dialog = str(fragment[share(scene, PAGE, {"path": "The path"})])
    assert "iframe" in dialog
    assert dialog.count("text=abc") == dialog.count("block=2") == 2
    assert "private" not in dialog


@pytest.mark.parametrize(
    ("section", "embed", "held"),
    [
        ("tokenizer", None, {"text", "split"}),
        ("tokenizer", "attention", {"text"}),
        ("path", "tokenizer", {"text", "split"}),
        ("sampling", None, {"text", "draws"}),  # the whole screen, which has both sections
        ("sampling", "sampling", {"text"}),
        ("atlas", "atlas", {"text", "kind"}),
        ("tokenizer", "glossary", set()),
    ],
)
def test_a_share_holds_only_what_its_part_shows(scene_at, section, embed, held):
    scene = scene_at(f"text=abc&split=ab&draws=9&kind=sink&section={section}", model="tiny")
    view = view_of(reopened(view_address(PAGE, scene.state, embed), scene))
    assert view.keys() & {"text", "split", "draws", "kind"} == held
    assert (view.get("embed"), view.get("section")) == (embed, None if embed else section)


def test_only_the_path_is_embedded_with_its_tour(scene_at):
    scene = scene_at("tour=3", model="tiny")
    for part, step in (("path", 3), ("lens", None)):
        (address,) = values_of("src", snippet(scene, PAGE, part))
        view = view_of(reopened(address, scene))
        assert (view["embed"], view.get("tour")) == (part, step)


def test_any_text_stays_text_in_the_snippet(scene_at):
    text = '"></iframe><script>&amp;\u202e'
    scene = with_state(scene_at(model="tiny"), {State.text: text})
    scene = with_edition(scene, titles={"en": text})
    ((name, attributes),) = tags(snippet(scene, PAGE, "attention"))
    state = reopened(attributes["src"], scene)
    assert (name, attributes["title"], state.text, state.embed) == (
        "iframe",
        text,
        text,
        "attention",
    )
    assert {"allow-downloads", "allow-modals"} <= set(attributes["sandbox"].split())


@pytest.mark.parametrize(
    ("page", "form", "words"),
    [("file:///home/me/index.html", "offline", "a file on your"), (PAGE, "scorm", "your course")],
)
def test_an_address_that_others_cannot_open_is_not_offered(scene_at, page, form, words):
    scene = with_edition(scene_at("block=3", model="tiny"), format=form)
    dialog = str(fragment[share(scene, page, {})])
    assert words in dialog
    assert ">#lang=en&amp;source=model&amp;block=3<" in dialog
    assert "iframe" not in dialog


def test_only_the_downloads_that_exist_are_linked(scene_at):
    scene = with_edition(scene_at(model="tiny"), downloads={"scorm-lite": "downloads/scorm.zip"})
    found = tags(str(fragment[share(scene, PAGE, {})]))
    assert [attributes["href"] for name, attributes in found if name == "a"] == [
        "downloads/scorm.zip"
    ]


def test_a_figures_credit_names_only_what_the_panel_shows(scene_at):
    scene = scene_at("token=4&block=3&head=5")
    whole, tokens = (str(credit(scene, panel)) for panel in ("path", "path.lane_labels.ids"))
    assert all(words in whole for words in ("GPT-2", "Token 4", "powers", "Block 3", "Head 5"))
    assert "Block 3" not in tokens
