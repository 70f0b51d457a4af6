"""The browser’s side of single features."""
