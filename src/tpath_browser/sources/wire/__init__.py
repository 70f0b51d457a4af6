"""Traces and weights as bytes, for files and for messages."""
