"""The build. It runs on the lecturer’s machine and is never shipped."""
