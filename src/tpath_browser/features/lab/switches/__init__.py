"""Switching parts of the model off."""
