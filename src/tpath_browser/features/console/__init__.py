"""The Python that runs, and a console on its values."""
