"""The terminal and the log."""
