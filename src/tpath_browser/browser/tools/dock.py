"""Keeps what the tour or the journey points at in sight, above the dock."""

import js
from pyodide.ffi import JsProxy, create_proxy

from tpath_browser.app.events import Pressed
from tpath_browser.app.state import State
from tpath_browser.browser.app import App
from tpath_browser.browser.focus import reveal_in_host
from tpath_browser.browser.timers import Debounce
from tpath_browser.features.tour import JOURNEY, PLAYING, TOUR

MARGIN = 10
READING_MS = 5000  # at each stop of a journey that is playing
UNFOLDED_MS = 260  # by then a stage has finished opening


class Dock:
    def __init__(self, app: App) -> None:
        self._app = app
        self._shown: tuple[object, ...] = ()
        self._same_step = False
        self._arrive = Debounce(self._arrived)
        self._settle = Debounce(self._reveal)
        self._sizes = js.ResizeObserver.new(create_proxy(self._make_room))
        self._clock = Debounce(lambda: app.dispatch(Pressed("journey-goes-on"), push=False))
        app.before_draw.append(self._keep_time)
        app.after_draw.append(self._follow)
        app.screen.on_new_page.append(self._adopt_page)
        self._adopt_page()

    def _keep_time(self, before: State) -> None:
        state = self._app.state
        if not state[PLAYING]:
            self._clock.cancel()
        elif state[JOURNEY] != before[JOURNEY] or not before[PLAYING]:
            self._clock.after(READING_MS)

    def _adopt_page(self) -> None:
        self._sizes.disconnect()
        for selector in (".dock-slot", "#path"):
            self._sizes.observe(js.document.querySelector(selector))

    def _follow(self) -> None:
        state = self._app.state
        done = state[TOUR] and bool(js.document.querySelector(".dock [data-done] .chips"))
        if (now := (state[TOUR], state[JOURNEY], state.lang, done)) != self._shown:
            self._same_step, self._shown = now[:-1] == self._shown[:-1], now
            self._arrive.after(0)  # once the page has done its own scrolling
        elif state[JOURNEY]:
            self._place_traveller()

    def _make_room(self, *_: object) -> None:
        height = js.document.querySelector(".dock-slot").offsetHeight
        style = js.document.documentElement.style
        if style.getPropertyValue("--dock") != f"{height}px":
            style.setProperty("--dock", f"{height}px")
        self._place_traveller()

    def _arrived(self) -> None:
        self._reveal()
        if dock := js.document.querySelector(".dock[data-spot]"):
            self._settle.after(UNFOLDED_MS)
            news = "" if self._same_step else "h2, .dock-text, .dock-task > p, "
            parts = dock.querySelectorAll(news + ".dock-finding > p")
            self._app.screen.announce(" — ".join(part.textContent for part in parts))

    def _reveal(self) -> None:
        self._make_room()
        if not (spot := _spot()):
            return
        reveal_in_host(js.document.querySelector(".dock"))
        if spot.closest(".bar"):
            spot = js.document.querySelector("[data-stage=output]")  # where its result shows
        bar = js.document.querySelector(".bar")
        covered = bar.offsetHeight * (js.getComputedStyle(bar).position == "sticky")
        box, room = spot.getBoundingClientRect(), _room()
        for surroundings in ("[data-stage]", ".block-frame"):
            around = (spot.closest(surroundings) or spot).getBoundingClientRect()
            box = around if box.height < around.height <= room - covered - 2 * MARGIN else box
        # As near the top of the page as will do, so that the controls stay in sight if they can.
        top, bottom = box.top + js.scrollY - MARGIN - covered, box.bottom + js.scrollY + MARGIN
        js.scrollTo(0, max(0, min(top, bottom - room)))

    def _place_traveller(self) -> None:
        """A ring on the token's lane, where the lanes run across the page."""
        if self._app.state[JOURNEY] and self._app.state.hover:
            return  # the lane that is lit is not the traveller's
        traveller = js.document.getElementById("traveller")
        spot = _spot() if self._app.state[JOURNEY] else None
        label = spot and js.document.querySelector("#path [data-token][data-traced]")
        if not (spot and label):
            traveller.hidden = True
            return
        lane, here = label.getBoundingClientRect(), spot.getBoundingClientRect()
        lanes = (spot.closest(".column") or js.document.querySelector("#path .gap")).querySelector(
            ".lanes"
        )
        column = lanes.getBoundingClientRect()
        y = lane.top + lane.height / 2
        traveller.hidden = not column.top < y < column.bottom
        # The first and last columns hold words, so the ring stays at their inner edge.
        share = {"tokens": 1, "output": 0}.get(spot.getAttribute("data-stage") or "", 0.5)
        x = here.left + here.width * (1 - share if js.document.dir == "rtl" else share)
        traveller.style.translate = f"{x + js.scrollX}px {y + js.scrollY}px"


def _spot() -> JsProxy | None:
    dock = js.document.querySelector(".dock[data-spot]")
    if not dock:
        return None
    parts = js.document.querySelectorAll(dock.dataset.spot)
    shown = next((part for part in parts if part.getClientRects().length), None)
    return shown or js.document.querySelector("#path .block-frame")


def _room() -> float:
    return float(js.innerHeight - js.document.querySelector(".dock-slot").offsetHeight)
