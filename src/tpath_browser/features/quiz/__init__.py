"""The self-checks."""
