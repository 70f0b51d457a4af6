"""The tour, the journey, the self-checks, and the dialogs for sharing and saving."""
