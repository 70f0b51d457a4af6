"""The editions, and writing them to disk."""
