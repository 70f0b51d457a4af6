"""The page’s markup, drawn ahead of time."""
