"""Runs, lists and completes commands."""
