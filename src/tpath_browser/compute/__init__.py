"""The model and what is measured on it: numpy only, no DOM and no files."""
