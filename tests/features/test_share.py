from dataclasses import replace
from html.parser import HTMLParser

import pytest
from htpy import fragment

from tpath_browser.app.link import from_link
from tpath_browser.features.export.credit import credit
from tpath_browser.features.share.address import view_address
from tpath_browser.features.share.view import share, snippet

PAGE = "https://example.org/nlp/?ticket=secret#old"


def tags(markup):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda name, attributes: found.append((name, dict(attributes)))
    parser.feed(markup)
    return found


def test_the_link_reopens_the_view_and_carries_no_query(scene_at):
    state = scene_at("lang=ar&block=3&head=5&token=2&open=mlp").state
    page, _, view = view_address(PAGE, state).partition("#")
    assert page == "https://example.org/nlp/"
    assert from_link(view, "en") == state


def test_any_text_stays_text_in_the_snippet(scene_at):
    text = '"></iframe><script>&amp;\u202e'
    scene = scene_at()
    scene.state = replace(scene.state, text=text)
    scene.edition = replace(scene.edition, titles={"en": text})
    ((name, attributes),) = tags(snippet(scene, PAGE, "attention"))
    state = from_link(attributes["src"].partition("#")[2], "ar")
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
    scene = scene_at("block=3")
    scene.edition = replace(scene.edition, format=form)
    dialog = str(fragment[share(scene, page, {})])
    assert words in dialog
    assert ">#lang=en&amp;source=model&amp;block=3<" in dialog
    assert "iframe" not in dialog


def test_only_the_downloads_that_exist_are_linked(scene_at):
    scene = scene_at()
    scene.edition = replace(scene.edition, downloads={"scorm-lite": "downloads/scorm.zip"})
    found = tags(str(fragment[share(scene, PAGE, {})]))
    assert [attributes["href"] for name, attributes in found if name == "a"] == [
        "downloads/scorm.zip"
    ]


def test_a_figures_credit_names_only_what_the_panel_shows(scene_at):
    scene = scene_at("token=4&block=3&head=5")
    whole, tokens = (str(credit(scene, panel)) for panel in ("path", "path.lane_labels.ids"))
    assert all(words in whole for words in ("GPT-2", "Token 4", "powers", "Block 3", "Head 5"))
    assert "Block 3" not in tokens
