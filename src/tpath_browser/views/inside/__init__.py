"""The research tools: any number's arithmetic, the heads, experiments and the Python."""
