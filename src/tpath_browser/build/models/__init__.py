"""From a checkpoint to the files that the page fetches."""
