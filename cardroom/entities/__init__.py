"""Things that stand or lie in the world."""
