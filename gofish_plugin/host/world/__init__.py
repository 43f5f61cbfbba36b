"""Players, blocks, items and screens, changed only by transactions."""
