"""Each part’s share of a logit."""
