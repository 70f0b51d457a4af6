"""The lesson's one change that a link cannot spell."""

from dataclasses import replace

from tpath_browser.browser.app import App


def follow_prompt(app: App, _button: object) -> None:
    """In a link, `split=` is an empty text. Only no text at all follows the prompt."""
    app.update(replace(app.state, split=None, chunk=None, merge=None))
