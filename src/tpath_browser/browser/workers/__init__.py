"""Python in other threads: the large model and the console."""
