"""Redraws a part of the page as an SVG of plain shapes, which any program can show."""
