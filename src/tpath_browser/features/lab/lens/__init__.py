"""The guess after each block."""
