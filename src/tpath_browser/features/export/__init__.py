"""Saving a panel as a figure."""
