"""The guided tour, and a token’s journey."""
