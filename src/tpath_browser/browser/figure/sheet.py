"""The SVG being written: its definitions, its colours and its basic shapes."""

from collections.abc import Awaitable, Callable
from functools import cache
from typing import NamedTuple

import js
from markupsafe import escape
from pyodide.ffi import JsProxy

from tpath_browser.browser.figure.geometry import numbers

Rest = Callable[[], Awaitable[None]]  # lets the browser work, if it has waited long enough


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def of(cls, rect: JsProxy) -> "Box":
        return cls(rect.x, rect.y, rect.width, rect.height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def grown(self, by: float) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)


class Sheet:
    def __init__(self, rest: Rest) -> None:
        self.rest = rest
        self.definitions: dict[str, str] = {}

    def define(self, name: str, content: str, **attributes: object) -> str:
        """Adds a definition, and gives the reference to it."""
        key = f"d{len(self.definitions)}"
        self.definitions[key] = tag(name, content, id=key, **attributes)
        return f"url(#{key})"

    def document(self, box: Box, title: str, content: str) -> str:
        return tag(
            "svg",
            tag("title", str(escape(title)))
            + tag("defs", "".join(self.definitions.values()))
            + tag("g", content, transform=f"translate({-box.x:.2f} {-box.y:.2f})"),
            xmlns="http://www.w3.org/2000/svg",
            width=round(box.width),
            height=round(box.height),
            viewBox=f"0 0 {round(box.width)} {round(box.height)}",
            **{"xmlns:xlink": "http://www.w3.org/1999/xlink"},
        )


def tag(name: str, content: str = "", /, **attributes: object) -> str:
    """Values are numbers, colours, paths and addresses that the browser computed, never text."""
    written = "".join(
        f' {key.replace("_", "-")}="{round(value, 3) if isinstance(value, float) else value}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def image(box: Box, address: str) -> str:
    return tag("image", **box._asdict(), preserveAspectRatio="none", **{"xlink:href": address})


@cache
def colour(css: str) -> tuple[str, float]:
    """Any computed colour as #rrggbb and an opacity, which is all that SVG 1.1 knows."""
    if css == "none":
        return "none", 0
    scale = 1
    if not css.startswith("rgb"):
        probe = js.document.head.appendChild(js.document.createElement("meta"))
        probe.style.color = f"color-mix(in srgb, {css}, {css})"
        css, scale = js.getComputedStyle(probe).color, 255
        probe.remove()
    *channels, opacity = [*numbers(css), 1.0][:4]
    return "#" + bytes(min(255, max(0, round(scale * c))) for c in channels).hex(), opacity


def paint(role: str, css: str, opacity: float = 1) -> dict[str, object]:
    """The attributes for a "fill" or a "stroke" in a colour."""
    value, own = colour(css)
    return {role: value, f"{role}_opacity": None if own * opacity == 1 else float(own * opacity)}
