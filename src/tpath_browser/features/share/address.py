"""A view's address, for use away from this tab."""

from urllib.parse import urlsplit

from tpath_browser.app.link import to_link
from tpath_browser.app.state import State
from tpath_browser.features.tour import TOUR


def view_address(page: str, state: State, embed: str | None = None) -> str:
    """`page` is the page's address. Its query is left out, since an LMS may put a ticket there."""
    section = None if embed and not state[TOUR] else state.section
    view = state | {State.embed: embed, State.section: section}
    return urlsplit(page)._replace(query="", fragment=to_link(view)).geturl()
