"""What the page gets from around it: files, storage, the address, a frame, the LMS."""
