"""A view's address, for use away from this tab."""

from urllib.parse import urlsplit

from tpath_browser.app.link import to_link
from tpath_browser.app.state import State
from tpath_browser.features.registry import SCREEN_OF
from tpath_browser.features.tour import JOURNEY, TOUR

WITHOUT_THE_PROMPT = ("glossary", "sources")


def view_address(page: str, state: State, embed: str | None = None) -> str:
    """Only what the part shows. `page`'s query is left out, since an LMS may put a ticket there."""
    section = embed or state.section or "path"
    on_screen = [name for name, screen in SCREEN_OF.items() if screen == SCREEN_OF[section]]
    shown = {embed} if embed else set(on_screen)
    view = state.without(
        key for key in state.held if key.shown_in and shown.isdisjoint(key.shown_in)
    )
    if embed in WITHOUT_THE_PROMPT:
        view = State({State.lang: state.lang, State.model: state.model})
    elif embed:
        guided = embed == "path" and state[TOUR]
        view = view.without([] if guided else [State.section, TOUR, JOURNEY])
    return urlsplit(page)._replace(query="", fragment=to_link(view | {State.embed: embed})).geturl()
