"""The transformer itself: numpy only, the same on CPython and in the browser."""
