"""Where the numbers come from. Every source yields the same kind of run."""
