"""Furniture geometry and the life of a match, as pure values."""
