"""The frame around everything: the header, the prompt and the notices."""
