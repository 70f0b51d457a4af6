"""The light and the dark theme. The boot script applies a stored choice before the first paint."""

import js
from pyodide.ffi import JsProxy, create_proxy

from tpath_browser.browser.app import App
from tpath_browser.browser.host.storage import remember

SYSTEM_IS_DARK = "(prefers-color-scheme: dark)"


def attach(app: App) -> None:
    js.matchMedia(SYSTEM_IS_DARK).onchange = create_proxy(lambda _: _mark_button())
    app.screen.on_new_page.append(_mark_button)
    _mark_button()


def _is_dark() -> bool:
    chosen = js.document.documentElement.getAttribute("data-theme")
    return bool(chosen == "dark" if chosen else js.matchMedia(SYSTEM_IS_DARK).matches)


def _mark_button() -> None:
    js.document.querySelector(".masthead .theme").ariaPressed = str(_is_dark()).lower()


def switch(_app: object, _button: JsProxy) -> None:
    theme = "light" if _is_dark() else "dark"
    js.document.documentElement.dataset.theme = theme
    remember("theme", theme)
    _mark_button()
