"""A folder for each feature, with its state, its updates and its views."""
