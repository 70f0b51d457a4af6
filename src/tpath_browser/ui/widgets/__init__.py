"""Figures, tables and controls that several features share."""
