"""Reads and selects single cells of a pictured vector or matrix, by pointer, touch or keys."""

import js
from pyodide.ffi import JsProxy, create_proxy

from tpath_browser.app.events import Changed
from tpath_browser.app.link import fragment
from tpath_browser.browser.app import App
from tpath_browser.browser.focus import arrow_step
from tpath_browser.model.activations import Address
from tpath_browser.ui.scene import NotYet

Cell = tuple[int, int]  # row, column
JUMPS = {"PageUp": -32, "PageDown": 32, "Home": -1_000_000, "End": 1_000_000}
MARGIN = 8


class Cells:
    def __init__(self, app: App) -> None:
        self._app = app
        self._grid: JsProxy | None = None
        self._cell: Cell = (0, 0)
        self._shown = False
        self._on_move = create_proxy(self._moved)
        self._on_scroll = create_proxy(self._scrolled)

    def enter(self, event: JsProxy) -> None:
        """Listens to the pointer's moves only while it is over a figure."""
        grid = event.target.closest("[data-cells]")
        if not grid:
            self.hide()
        elif event.type == "pointerover":
            grid.onpointermove = self._on_move
            self._show(grid, _cell_under(grid, event))
        else:
            self._show(grid, self._cell if grid == self._grid else (0, 0))

    def select(self, grid: JsProxy, event: JsProxy) -> None:
        self._show(grid, _cell_under(grid, event))
        self._explain(grid)

    def key(self, grid: JsProxy, key: str) -> bool:
        """Says whether it took the key."""
        if not grid.hasAttribute("data-cells"):
            return False
        if key in ("Enter", " "):
            self._explain(grid)
        elif step := (0, JUMPS[key]) if key in JUMPS else arrow_step(grid, key):
            self._show(grid, (self._cell[0] + step[0], self._cell[1] + step[1]))
        else:
            return False
        return True

    def hide(self) -> None:
        if self._shown:
            self._shown = False
            js.removeEventListener("scroll", self._on_scroll)
            js.document.getElementById("cell-cursor").hidden = True
            js.document.getElementById("cell-reading").textContent = ""

    def _moved(self, event: JsProxy) -> None:
        grid = event.currentTarget
        if (cell := _cell_under(grid, event)) != self._cell or not self._shown:
            self._show(grid, cell)

    def _scrolled(self, _event: JsProxy) -> None:
        if self._grid == js.document.activeElement:
            self._show(js.document.activeElement, self._cell)
        else:
            self.hide()

    def _address(self, grid: JsProxy) -> Address:
        first = Address.parse(grid.dataset.cells)
        row, column = _within(grid, self._cell)
        return first._replace(token=first.token + row, index=first.index + column)

    def _explain(self, grid: JsProxy) -> None:
        self._app.dispatch(changing(grid, fragment(value=self._address(grid))))
        self.hide()

    def _show(self, grid: JsProxy, cell: Cell) -> None:
        from tpath_browser.ui.widgets.figures import cell_reading  # not needed to start the page

        self._grid, self._cell = grid, _within(grid, cell)
        try:
            words = cell_reading(self._app.scene(), self._address(grid))
        except (NotYet, IndexError):  # the figure is about to be redrawn for another prompt
            self.hide()
            return
        self._shown = True
        js.addEventListener("scroll", self._on_scroll)
        box, (rows, columns), (row, column) = grid.getBoundingClientRect(), _shape(grid), self._cell
        width, height = box.width / columns, box.height / rows
        x = box.left + width * (columns - 1 - column if _mirrored(grid) else column)
        y = box.top + height * row
        cursor = js.document.getElementById("cell-cursor")
        cursor.hidden = False
        cursor.style.cssText = f"left:{x}px;top:{y}px;width:{width}px;height:{height}px"
        reading = js.document.getElementById("cell-reading")
        reading.innerHTML = str(words)
        room = js.document.documentElement.clientWidth - reading.offsetWidth - MARGIN
        left = max(MARGIN, min(room, x + (width - reading.offsetWidth) / 2))
        reading.style.cssText = f"left:{left}px;top:{y - reading.offsetHeight - MARGIN}px"


def changing(control: JsProxy, link: str) -> Changed:
    side_panel = control.closest("aside")
    return Changed(link, side_panel.id if side_panel else "")


def _shape(grid: JsProxy) -> Cell:
    rows, columns = grid.dataset.shape.split(",")
    return int(rows), int(columns)


def _mirrored(grid: JsProxy) -> bool:
    return bool(js.getComputedStyle(grid).direction == "rtl")


def _within(grid: JsProxy, cell: Cell) -> Cell:
    rows, columns = _shape(grid)
    return max(0, min(rows - 1, cell[0])), max(0, min(columns - 1, cell[1]))


def _cell_under(grid: JsProxy, event: JsProxy) -> Cell:
    box, (rows, columns) = grid.getBoundingClientRect(), _shape(grid)
    along = box.right - event.clientX if _mirrored(grid) else event.clientX - box.left
    down = event.clientY - box.top
    return _within(
        grid, (int(rows * down / (box.height or 1)), int(columns * along / (box.width or 1)))
    )
