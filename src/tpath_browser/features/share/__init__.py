"""A view as a link or an iframe."""
