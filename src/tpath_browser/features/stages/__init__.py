"""What each stage of the path expands to. The lesson shows the same views."""
