"""The selected token’s whole way from id to probability, line by line."""
