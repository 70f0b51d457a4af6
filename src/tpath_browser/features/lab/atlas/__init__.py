"""Every head’s attention, and its kind."""
