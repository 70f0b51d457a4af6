"""The reader's place: where a link leads, where Back and a reload return to, and the bar's room."""

from collections.abc import Callable

import js
from pyodide.ffi import JsProxy, create_proxy

from tpath_browser.app.events import Pressed
from tpath_browser.app.link import to_link
from tpath_browser.app.state import State
from tpath_browser.browser.app import App
from tpath_browser.browser.focus import first_shown, focus_part
from tpath_browser.browser.timers import Debounce
from tpath_browser.features.tour import JOURNEY, TOUR

CAPTURING = js.JSON.parse('{"capture": true, "passive": true}')
RESTED_MS = 150  # of scrolling, before the place is written down


class Place:
    def __init__(self, app: App) -> None:
        self._app, self._root = app, js.document.documentElement
        self._visits, self._screen = 0, ""
        self._hold: Callable[[], object] | None = None  # repeated while the panels above it fill
        self._rested = Debounce(self._write_down)
        self._sizes = js.ResizeObserver.new(create_proxy(self._make_room))
        js.addEventListener("scroll", create_proxy(lambda _: self._rested.after(RESTED_MS)))
        for kind in ("pointerdown", "wheel", "keydown"):
            js.addEventListener(kind, create_proxy(self._let_go), CAPTURING)
        self._shows_a_result = False  # whether the last link changed more than the place
        app.before_draw.append(self._compare)
        js.addEventListener("focusin", create_proxy(self._focused))
        app.after_draw.append(self._follow)
        app.screen.on_filled.append(self._filled)
        app.screen.on_new_page.append(self._adopt_page)
        self._adopt_page()

    def _adopt_page(self) -> None:
        self._sizes.disconnect()
        self._sizes.observe(js.document.querySelector(".bar"))

    def _make_room(self, *_: object) -> None:
        self._root.style.setProperty("--bar", f"{js.document.querySelector('.bar').offsetHeight}px")

    def _compare(self, before: State) -> None:
        if (state := self._app.state).visits != before.visits:
            here = before | {State.section: state.section, State.embed: state.embed}
            self._shows_a_result = to_link(here) != to_link(state)

    def _follow(self) -> None:
        state, screen = self._app.state, self._app.screen.showing
        first, moved = not self._screen, screen != self._screen
        if moved or state.visits != self._visits:
            self._visits, self._screen = state.visits, screen
            self._hold = self._goal(state, first=first, moved=moved)
        if moved:
            _centre_contents()
        if self._hold:
            self._hold()

    def _goal(self, state: State, *, first: bool, moved: bool) -> Callable[[], object] | None:
        app = self._app
        if app.arrived_by_address and (left_at := app.address_bar.left_at()) is not None:
            return lambda: js.scrollTo(0, left_at)
        part = js.document.querySelector(f"[data-section={state.section or self._screen}]")
        if not first and (moved or not app.arrived_by_address):
            focus_part(part)  # as a link to an anchor would
        if state[TOUR] or state[JOURNEY] or (first and js.scrollY):
            return None  # the dock scrolls, or the student already has
        card = part.querySelector(".card.main") or part.querySelector(".card")
        if card and self._shows_a_result and not app.arrived_by_address and part.matches(".lesson"):
            return lambda: _show_result(card)
        if state.section not in (None, self._screen) and not state.embed:
            return lambda: part.scrollIntoView()
        return (lambda: js.scrollTo(0, 0)) if moved or state.section else None

    def _filled(self, wholly: bool) -> None:
        if self._hold:
            self._hold()
        if wholly:
            self._hold = None

    def _let_go(self, _event: JsProxy) -> None:
        self._hold = None

    def _focused(self, event: JsProxy) -> None:
        if event.target.closest(".card"):  # a control has sent the student to this very panel
            self._hold = None

    def _write_down(self) -> None:
        """In a chapter of several sections, the address names the one that is being read."""
        app = self._app
        if self._hold:
            return
        app.address_bar.note_place()
        sections = js.document.querySelectorAll(
            f".chapter[data-screen={self._screen}] [data-section]"
        )
        begun = [part for part in sections if part.getBoundingClientRect().top < js.innerHeight / 2]
        if (
            begun
            and not app.state.embed
            and (name := begun[-1].dataset.section) != app.state.section
        ):
            app.dispatch(Pressed("read-on", {"section": name}), push=False)


def _show_result(card: JsProxy) -> None:
    """On a phone a head's weights lie far down, under the steps that lead to them."""
    card.scrollIntoView()
    if weights := card.querySelector(".three-steps > :last-child"):
        weights.scrollIntoView(block="nearest")


def _centre_contents() -> None:
    """On a phone the contents are a row that scrolls sideways."""
    if link := first_shown(".contents [aria-current]"):
        row, box = link.closest(".contents"), link.getBoundingClientRect()
        row.scrollBy(box.left + (box.width - js.innerWidth) / 2, 0)


def to_heading(_app: App, button: JsProxy) -> None:
    heading = first_shown(f"[data-heading={button.dataset.to}]")
    heading.scrollIntoView()
    focus_part(heading)
