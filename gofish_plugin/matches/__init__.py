"""A match from its first turn to its end: turns and their clock, pausing, endings and statistics."""
