"""The course example, which is made of designed numbers."""
