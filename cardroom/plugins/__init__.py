"""Finds plugins, and gives each its view of the room."""
