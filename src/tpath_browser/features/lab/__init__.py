"""The research tools, a folder each."""
