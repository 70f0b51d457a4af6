"""Scene in, markup out. No view touches the DOM, so the build can draw them too."""
