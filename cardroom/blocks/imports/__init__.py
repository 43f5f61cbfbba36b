"""Turning a build into scenery."""
