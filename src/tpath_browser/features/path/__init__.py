"""The Sankey diagram: one lane a token, one column a stage."""
