"""The terrain, and building on it."""
