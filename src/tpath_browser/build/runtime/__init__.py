"""Third-party software and fonts, pinned and packed for the page."""
