"""Every text that a player reads: one folder for each language."""
