"""Reads the files that an owner edits."""
