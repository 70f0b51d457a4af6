"""Functions of a trace: what explains a number, and what is measured on the model."""
