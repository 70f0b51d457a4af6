"""The state, its links, and the pure update."""
